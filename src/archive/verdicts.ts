// Judges the rewinds that have no verdict yet. It runs last, since a verdict also depends on other sessions.
import type { RewindRow } from '../analysis/derive/rewinds.js';
import type { FileResult } from '../analysis/rewind/file-result.js';
import { judgePast, NOT_JUDGED, type PastJudgement } from '../analysis/rewind/past.js';
import { attempt } from '../attempt.js';
import { groupBy } from '../collections.js';
import { Inserter, pack, selector } from './columns.js';
import type { Database } from './connect.js';
import { historyReader } from './history.js';
import { inTransactions } from './transaction.js';

type OpenRewind = Omit<RewindRow, 'clientVersion'> & { session: number; sessionId: string };

export function judgeRewinds(db: Database): Promise<void> {
  const [historyOf, write] = [historyReader(db), verdictWriter(db)];
  return inTransactions(db, (pause) => {
    for (const [sessionId, rewinds] of groupBy(unjudgedRewinds(db), (rewind) => rewind.sessionId)) {
      const history = historyOf(sessionId);
      for (const rewind of rewinds) {
        const target = { promptId: rewind.targetPromptId, ts: rewind.targetTs };
        const earliest = { promptId: rewind.earliestPromptId, ts: rewind.earliestTs };
        // One rewind that cannot be judged must not keep every command from running.
        write(rewind, attempt(() => judgePast(history, { ...rewind, target, earliest })) ?? NOT_JUDGED);
      }
      pause();
    }
  });
}

function unjudgedRewinds(db: Database): OpenRewind[] {
  return selector<OpenRewind>(
    db,
    [
      'session',
      'sessionId',
      'rewindId',
      'ts',
      'trace',
      'targetPromptId',
      'targetTs',
      'earliestPromptId',
      'earliestTs',
      'snapshotId',
      'observed',
    ],
    'FROM derived_rewinds JOIN derived_sessions USING (session) WHERE verdict IS NULL',
  )();
}

const ONE_REWIND = 'WHERE session = ? AND rewind_id = ?';

function verdictWriter(db: Database): (rewind: OpenRewind, judgement: PastJudgement) => void {
  const update = db.prepare(`UPDATE derived_rewinds SET code_restored = ?, verdict = ?, reason = ? ${ONE_REWIND}`);
  const writeFiles = listWriter<FileResult>(db, 'derived_rewind_files', [
    'path',
    'target',
    'outcome',
    'reason',
    'call',
  ]);
  const writeRemarks = listWriter<PastJudgement['remarks'][number]>(db, 'derived_rewind_remarks', [
    'call',
    'kind',
    'text',
    'evidence',
  ]);
  return (rewind, { codeRestored, verdict, reason, files, remarks }) => {
    update.run(codeRestored, verdict, reason, rewind.session, rewind.rewindId);
    writeFiles(rewind, files);
    writeRemarks(rewind, remarks);
  };
}

/** Returns a function that replaces a rewind's rows in the table. */
function listWriter<Row>(db: Database, table: string, fields: (keyof Row & string)[]) {
  const clear = db.prepare(`DELETE FROM ${table} ${ONE_REWIND}`);
  const inserter = new Inserter(db, table, ['position', ...fields], { leading: ['session', 'rewind_id'] });
  return ({ session, rewindId }: OpenRewind, rows: Row[]) => {
    clear.run(session, rewindId);
    const numbered = rows.map((row, position) => ({ ...row, position }));
    inserter.add(pack(numbered, ['position', ...fields]), [session, rewindId]);
  };
}
