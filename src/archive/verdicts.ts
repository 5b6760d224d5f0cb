// A session's rewinds are first judged by its own records. This runs last, and judges again where others worked too.
import { rewindRows } from '../analysis/derive/rewind-rows.js';
import { attempt } from '../attempt.js';
import { selector } from './database/columns.js';
import type { Database } from './database/connect.js';
import { inTransactions } from './database/transaction.js';
import { tableWriter } from './derived/write.js';
import { Investigator } from './investigator.js';

interface Unweighed {
  session: number;
  sessionId: string;
  since: string;
  until: string;
  hadOthers: number;
  isRecorded: number;
}

const UNWEIGHED = `FROM (
  SELECT session, session_id, min(earliest_ts) AS since, max(ts) AS until, max(with_others) AS had_others,
    max(is_recorded) AS is_recorded
  FROM derived_rewinds JOIN derived_sessions USING (session) GROUP BY session HAVING NOT min(is_weighed))`;

export function weighRewinds(db: Database): Promise<void> {
  const investigator = new Investigator(db);
  const write = tableWriter(db, ['rewinds', 'rewindFiles', 'rewindRemarks']);
  const settle = db.prepare('UPDATE derived_rewinds SET is_weighed = 1 WHERE session = ?');
  const unweighed = selector<Unweighed>(
    db,
    ['session', 'sessionId', 'since', 'until', 'hadOthers', 'isRecorded'],
    UNWEIGHED,
  );
  return inTransactions(db, (pause) => {
    for (const { session, sessionId, since, until, hadOthers, isRecorded } of unweighed()) {
      const others = investigator.othersOf(sessionId, { from: since, to: until });
      const hasNeighbour = isRecorded === 1 && investigator.hasNeighbour(sessionId);
      const judgeAgain = () => {
        const investigation = investigator.of(sessionId);
        return rewindRows(investigation, investigation.history({ others, hasNeighbour }), others);
      };
      // A session that cannot be analysed already has uncertain verdicts, and must not keep every command from running.
      const rows = others.length > 0 || hadOthers || hasNeighbour ? attempt(judgeAgain) : undefined;
      if (rows) write(session, rows);
      else settle.run(session);
      pause();
    }
  });
}
