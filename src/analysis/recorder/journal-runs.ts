// What the journal alone tells of the session's work. The hook has nothing else, and reports refine it.
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { Snapshot } from '../../sources/recorder/entries.js';
import type { Run } from './authors.js';
import { clamp, later, type Timeline } from './timeline.js';

/** How long the user's own hooks are taken to run after ours, where no transcript says. */
const HOOKS_MS = 2000;
const STOP_HOOKS_MS = 400;

/** One run for each call that had a snapshot. */
export function recordedRuns(timeline: Timeline): Run[] {
  let lastPromptTs: string | undefined;
  const promptOfAgent = new Map<string | undefined, string | undefined>();
  return timeline.snapshots.flatMap(({ trigger, call, startedAt, timestamp }, index): Run | [] => {
    if (trigger === 'prompt') lastPromptTs = startedAt;
    if (!call) return [];
    // A subagent can work on through later prompts.
    if (!call.agent || !promptOfAgent.has(call.agent)) promptOfAgent.set(call.agent, lastPromptTs);
    // The call's own time errs on the early side, but no call comes before its prompt.
    const from = clamp(call.startedAt, promptOfAgent.get(call.agent) ?? '', timestamp);
    const run = { callId: call.id, from, agent: call.agent, promptTs: promptOfAgent.get(call.agent) };
    if (call.task) {
      const closedBy = endOfTask(timeline, index, call.id, call.task);
      return { ...run, kind: 'background', closedBy, to: timeline.snapshots[closedBy ?? -1]?.startedAt ?? END_OF_TIME };
    }
    if (call.edited)
      return {
        ...run,
        kind: 'edit',
        writes: new Map([[call.edited, 'edit']]),
        closedBy: index,
        to: endOfHooks(timeline, index),
      };
    return { ...run, kind: 'command', closedBy: index, to: timestamp };
  });
}

/** Claude Code waits for an edit's hooks, so they are over by the next event of the same agent. */
function endOfHooks({ snapshots }: Timeline, place: number): string {
  const [{ timestamp, call }, next] = snapshots.slice(place, place + 2) as [Snapshot, Snapshot?];
  const latest = next && next.call?.agent === call?.agent ? next.startedAt : END_OF_TIME;
  return clamp(later(timestamp, HOOKS_MS), timestamp, latest);
}

function endOfTask({ snapshots }: Timeline, start: number, callId: string, task: string): number | undefined {
  const { sessionId } = snapshots[start] ?? {};
  for (let index = start + 1; index < snapshots.length; index++) {
    const { finishedCall, running, trigger, sessionId: holder } = snapshots[index] ?? {};
    if (finishedCall === callId || running?.includes(task) === false) return index;
    // Leaving Claude Code stops its tasks, but a fork takes them along.
    const goesOnInFork = snapshots[index + 1] !== undefined && snapshots[index + 1]?.sessionId !== holder;
    if (trigger === 'end' && (holder !== sessionId || !goesOnInFork)) return index;
  }
  return undefined;
}

/** Stands in for the work that ends a turn with no snapshot of its own: an interrupted call, a `!` command, a hook. */
export function turnEndRuns(timeline: Timeline): Run[] {
  return timeline.snapshots.flatMap(({ trigger, interrupted, startedAt, timestamp }, index): Run | [] => {
    const previous = timeline.snapshots[index - 1];
    if (trigger !== 'turn-end' || !previous) return [];
    const isAllSeen = previous.trigger === 'call' && !interrupted;
    const from = isAllSeen
      ? clamp(later(startedAt, -STOP_HOOKS_MS), previous.timestamp, startedAt)
      : previous.timestamp;
    return {
      callId: null,
      kind: isAllSeen ? 'hooks' : 'unannounced',

      from,
      to: later(timestamp, STOP_HOOKS_MS),
    };
  });
}
