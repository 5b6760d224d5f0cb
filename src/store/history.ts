// The rewind engine's input and output.
import type { RewindRow } from '../derive/rows.js';
import type { CodeRestored } from '../rewind/aftermath.js';
import { Checkpoints } from '../rewind/checkpoints.js';
import type { History, Step } from '../rewind/history.js';
import type { Fate, Judgement, Restore } from '../rewind/judge.js';
import { fieldsOf, Inserter, pack, selector } from './columns.js';
import type { Database } from './connect.js';
import { checkpointReader } from './read-facts.js';
import { STEP_FIELDS } from './tables.js';

export interface SessionHistory extends History {
  otherWork: Restore['otherWork'];
}

export function historyReader(db: Database): (sessionId: string) => SessionHistory {
  const session = db.prepare(
    `SELECT session AS key, project,
       (SELECT min(f.config_folder) FROM fact_calls c JOIN sources f ON f.id = c.source WHERE c.session = s.session) AS config
     FROM derived_sessions s WHERE session_id = ?`,
  );
  const steps = selector<Step>(
    db,
    ['ts', ...STEP_FIELDS],
    'FROM (SELECT x.*, c.ts FROM derived_steps x JOIN fact_calls c ON c.id = x.call) WHERE session = ? ORDER BY position',
  );
  // The same path in two config folders that were named with --dir is taken to be on two machines.
  const others = db
    .prepare(
      `SELECT x.call FROM derived_steps x JOIN fact_calls c ON c.id = x.call JOIN sources f ON f.id = c.source
       WHERE x.listed AND x.path = :path AND x.at > :since AND x.at < :until AND x.session <> :key
         AND x.evidence <> 'possible' AND coalesce(f.config_folder = :config, 1)
         AND NOT EXISTS (SELECT 1 FROM fact_calls mine WHERE mine.call_id = c.call_id AND mine.session = :key)
       ORDER BY x.at DESC, c.call_id LIMIT 1`,
    )
    .pluck();
  const checkpoints = checkpointReader(db);
  return (sessionId) => {
    const { key, project, config } = session.get(sessionId) as { key: number; project: string; config: string | null };
    return {
      steps: steps(key),
      checkpoints: new Checkpoints(checkpoints(key), project),
      otherWork: (path, since, until) => others.get({ key, config, path, since, until }) as number | undefined,
    };
  };
}

export type OpenRewind = RewindRow & { session: number; sessionId: string };

export function unjudgedRewinds(db: Database): OpenRewind[] {
  const fields = fieldsOf<OpenRewind>('session sessionId rewindId ts targetPromptId targetTs snapshotId');
  return selector<OpenRewind>(
    db,
    fields,
    'FROM derived_rewinds JOIN derived_sessions USING (session) WHERE verdict IS NULL',
  )();
}

export function verdictWriter(
  db: Database,
): (rewind: OpenRewind, judgement: Judgement, restored: CodeRestored) => void {
  const which = 'WHERE session = ? AND rewind_id = ?';
  const update = db.prepare(`UPDATE derived_rewinds SET code_restored = ?, verdict = ?, reason = ? ${which}`);
  const clear = db.prepare(`DELETE FROM derived_rewind_files ${which}`);
  const fields = fieldsOf<Fate & { position: number }>('position path target outcome reason call');
  const files = new Inserter(db, 'derived_rewind_files', fields, { leading: ['session', 'rewind_id'] });
  return ({ session, rewindId }, judgement, restored) => {
    update.run(restored, judgement.verdict, judgement.reason, session, rewindId);
    clear.run(session, rewindId);
    const rows = judgement.files.map((fate, position) => ({ ...fate, position }));
    files.add(pack(rows, fields), [session, rewindId]);
  };
}
