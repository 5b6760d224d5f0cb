// How long the work that a call left running went on.
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { CallFact } from '../../sources/claude/calls.js';
import type { ResultDetail, ResultFact } from '../../sources/claude/results.js';
import type { SessionFacts } from '../facts.js';

export interface JobEnd {
  ts: string;
  /** How its command ended, where it was not stopped and that is known. */
  outcome: 'ok' | 'failed' | null;
}

const STOPPING_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);
const ENDINGS = new Map<string | null | undefined, JobEnd['outcome']>([
  ['completed', 'ok'],
  ['failed', 'failed'],
  ['killed', null],
]);
const NEVER_SEEN_TO_END: JobEnd = { ts: END_OF_TIME, outcome: null };

export class Jobs {
  /** By the id of the task, and by that of the call that started it. */
  private readonly ends = new Map<string, JobEnd>();

  constructor(facts: SessionFacts, resultOf: (callId: string) => ResultFact | undefined) {
    for (const { kind, name, callId, ts, status } of facts.events) {
      // A monitor sends notifications with no status while it runs.
      if (kind !== 'task-ended' || status === null) continue;
      for (const id of [name, callId]) this.note(id, { ts, outcome: ENDINGS.get(status) ?? null });
    }
    for (const { callId, tool, subject } of facts.calls) {
      const result = subject === null ? undefined : resultOf(callId);
      if (result?.ending !== 'ok') continue;
      const { taskStatus } = JSON.parse(result.detail ?? '{}') as ResultDetail;
      if (STOPPING_TOOLS.has(tool) || ENDINGS.has(taskStatus))
        this.note(subject, { ts: result.ts, outcome: ENDINGS.get(taskStatus) ?? null });
    }
  }

  endOf(call: CallFact, task: string | undefined): JobEnd {
    return this.ends.get(call.callId) ?? (task === undefined ? undefined : this.ends.get(task)) ?? NEVER_SEEN_TO_END;
  }

  private note(id: string | null, end: JobEnd): void {
    if (id === null) return;
    const known = this.ends.get(id);
    if (!known || end.ts < known.ts) this.ends.set(id, end);
  }
}
