// The rewind engine's input and output.
import type { RewindRow } from '../analysis/derive/rows.js';
import type { CodeRestored } from '../analysis/rewind/aftermath.js';
import { Checkpoints } from '../analysis/rewind/checkpoints.js';
import type { FullHistory, Step } from '../analysis/rewind/history.js';
import type { FileResult, Judgement } from '../analysis/rewind/judge.js';
import { fieldsOf, Inserter, pack, selector } from './columns.js';
import type { Database } from './connect.js';
import { otherWorkReader } from './other-work.js';
import { checkpointReader } from './read-facts.js';
import { STEP_FIELDS } from './tables.js';

export function historyReader(db: Database): (sessionId: string) => FullHistory {
  const session = db.prepare('SELECT session AS key, project FROM derived_sessions WHERE session_id = ?');
  const stepsOf = selector<Step & { promptTs: string | null }>(
    db,
    ['ts', 'promptTs', ...STEP_FIELDS],
    `FROM (
       SELECT x.*, c.ts, p.ts AS prompt_ts FROM derived_steps x JOIN fact_calls c ON c.id = x.call
       JOIN derived_calls d ON d.call = x.call LEFT JOIN fact_prompts p ON p.id = d.prompt
     ) WHERE session = ? ORDER BY position`,
  );
  const lostCalls = db
    .prepare(
      `SELECT ts FROM fact_results r WHERE session = ? AND NOT nested AND ending <> 'not-run'
         AND NOT EXISTS (SELECT 1 FROM fact_calls c WHERE c.call_id = r.call_id AND c.session = r.session)`,
    )
    .pluck();
  const [checkpoints, otherWorkOf] = [checkpointReader(db), otherWorkReader(db)];
  return (sessionId) => {
    const { key, project } = session.get(sessionId) as { key: number; project: string };
    const steps = stepsOf(key);
    const bySubagents = steps.filter((step) => step.actor === 'subagent');
    return {
      steps,
      checkpoints: new Checkpoints(checkpoints(key), project),
      otherWork: otherWorkOf(key),
      lateWork: (since, until) =>
        bySubagents.filter(
          ({ at, promptTs }) => at >= until && promptTs !== null && promptTs >= since && promptTs < until,
        ),
      lostCalls: lostCalls.all(key) as string[],
    };
  };
}

export type OpenRewind = RewindRow & { session: number; sessionId: string };

export function unjudgedRewinds(db: Database): OpenRewind[] {
  const fields = fieldsOf<OpenRewind>(
    'session sessionId rewindId ts trace targetPromptId targetTs earliestPromptId earliestTs snapshotId',
  );
  return selector<OpenRewind>(
    db,
    fields,
    'FROM derived_rewinds JOIN derived_sessions USING (session) WHERE verdict IS NULL',
  )();
}

export function verdictWriter(
  db: Database,
): (rewind: OpenRewind, judgement: Judgement & { codeRestored: CodeRestored }) => void {
  const which = 'WHERE session = ? AND rewind_id = ?';
  const update = db.prepare(`UPDATE derived_rewinds SET code_restored = ?, verdict = ?, reason = ? ${which}`);
  const clear = db.prepare(`DELETE FROM derived_rewind_files ${which}`);
  const fields = fieldsOf<FileResult & { position: number }>('position path target outcome reason call');
  const files = new Inserter(db, 'derived_rewind_files', fields, { leading: ['session', 'rewind_id'] });
  return ({ session, rewindId }, judgement) => {
    update.run(judgement.codeRestored, judgement.verdict, judgement.reason, session, rewindId);
    clear.run(session, rewindId);
    const rows = judgement.files.map((result, position) => ({ ...result, position }));
    files.add(pack(rows, fields), [session, rewindId]);
  };
}
