// Reads what the rewind engine needs to know of a session.
import { Checkpoints } from '../analysis/rewind/checkpoints.js';
import type { FullHistory, OutsideWrite, Remark, Step } from '../analysis/rewind/history.js';
import { selector } from './columns.js';
import type { Database } from './connect.js';
import { STEP_FIELDS } from './derived/changes.js';
import { checkpointReader } from './facts/checkpoints.js';
import { otherWorkReader } from './other-work.js';

const IN_ORDER = 'WHERE session = ? ORDER BY at, position';

export function historyReader(db: Database): (sessionId: string) => FullHistory {
  const session = db.prepare('SELECT session AS key, project FROM derived_sessions WHERE session_id = ?');
  const stepsOf = selector<Step & { promptTs: string | null }>(
    db,
    ['ts', 'promptTs', ...STEP_FIELDS],
    `FROM (
       SELECT x.*, c.ts, p.ts AS prompt_ts FROM derived_steps x JOIN fact_calls c ON c.id = x.call
       JOIN derived_calls d ON d.call = x.call LEFT JOIN fact_prompts p ON p.id = d.prompt
     ) ${IN_ORDER}`,
  );
  const remarksOf = selector<Remark>(
    db,
    ['call', 'at', 'runsUntil', 'kind', 'text', 'evidence'],
    `FROM derived_remarks ${IN_ORDER}`,
  );
  const outsideWritesOf = selector<OutsideWrite>(db, ['path', 'at'], `FROM derived_outside_writes ${IN_ORDER}`);
  const rewindsOf = selector<FullHistory['rewinds'][number]>(
    db,
    ['ts', 'targetTs'],
    'FROM derived_rewinds WHERE session = ?',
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
    const ofJobs = steps.filter((step) => step.runsUntil !== null);
    const unattended = steps.filter((step) => step.actor === 'subagent' || step.runsUntil !== null);
    return {
      steps,
      remarks: remarksOf(key),
      outsideWrites: outsideWritesOf(key),
      checkpoints: new Checkpoints(checkpoints(key), project, steps),
      otherWork: otherWorkOf(key),
      lateWork: (since, until) =>
        unattended.filter(
          ({ at, promptTs }) => at >= until && promptTs !== null && promptTs >= since && promptTs < until,
        ),
      runningAt: (ts) => ofJobs.filter(({ at, runsUntil }) => at < ts && (runsUntil as string) >= ts),
      rewinds: rewindsOf(key),
      lostCalls: lostCalls.all(key) as string[],
    };
  };
}
