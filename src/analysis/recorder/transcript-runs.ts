// When each piece of the session's work ran, from the transcript and the journal together.
import { END_OF_TIME } from '../../model/time/bounds.js';
import { AGENT_TOOLS, EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { HookRun } from '../hooks/runs.js';
import type { Replayed } from '../replay/calls.js';
import type { Run } from './authors.js';
import { recordedRuns } from './journal-runs.js';
import { clamp, later, type Timeline } from './timeline.js';

/** The journal's time for the start of a call is worked out from its end, and the user's hooks run before it. */
const START_SLACK_MS = 2000;
/** With no arguments that write, these change nothing. A script that looks as harmless may import one that does. */
const ONLY_LOOKS = /^\s*(?:cat|cd|echo|grep|head|ls|pwd|rg|sleep|tail|true|wc|git (?:diff|log|show|status))(?:\s|$)/;

export function transcriptRuns(timeline: Timeline, calls: Replayed[], hookRuns: HookRun[]): Run[] {
  const recorded = new Map(recordedRuns(timeline).map((run) => [run.callId, run]));
  const known = new Set<string | null>(calls.map(({ call }) => call.callId));
  // A subagent whose log is missing still fires hooks.
  const spawners = calls.filter(({ call }) => AGENT_TOOLS.has(call.tool) || call.tool === 'Workflow');
  const unlogged = [...recorded.values()]
    .filter(({ callId }) => !known.has(callId))
    .map((run) => {
      const spawner = run.agent ? spawners.findLast(({ call }) => call.ts <= run.to) : undefined;
      return { ...run, callId: spawner?.call.callId ?? null, promptTs: spawner?.prompt?.ts };
    });
  const hooks = hookRuns
    .filter(({ isForCall }) => !isForCall)
    .map(({ replayed, since, until }): Run => {
      return { callId: replayed.call.callId, kind: 'hooks', from: since, to: until };
    });
  return [...calls.flatMap((each) => runsOf(each, recorded.get(each.call.callId), timeline)), ...unlogged, ...hooks];
}

function runsOf(replayed: Replayed, recorded: Run | undefined, timeline: Timeline): Run[] {
  const { call, prompt, endedAt, steps } = replayed;
  const kind = kindOf(replayed);
  if (kind === null) return [];
  const named = steps.filter(({ target, actor }) => target === 'file' && actor !== 'hook');
  // A call can wait at a permission dialog for hours, and what changes in that time is not its work.
  const began = recorded ? later(recorded.from, -START_SLACK_MS) : call.ts;
  const run: Run = {
    callId: call.callId,
    kind,
    command: call.command ?? undefined,
    writes: new Map(named.map((step) => [step.path as string, step.kind])),
    agent: call.agent ?? undefined,
    promptTs: prompt?.ts,
    from: clamp(began, call.ts, END_OF_TIME),
    to: endedAt ?? endOfTurn(timeline, call.ts),
    closedBy: recorded?.kind === 'background' ? undefined : recorded?.closedBy,
  };
  const runs = [run];
  // The user's hooks on a command run beside ours, so they can write after its snapshot.
  if (kind === 'command' && run.closedBy !== undefined)
    runs.push({
      ...run,
      kind: 'hooks',
      writes: undefined,
      from: timeline.at(run.closedBy).startedAt,
      closedBy: undefined,
    });
  const jobEnd = endOfJob(replayed, recorded);
  if (jobEnd !== null) runs.push({ ...run, kind: 'background', to: jobEnd, closedBy: undefined });
  return runs;
}

/** Null for a call that cannot have written. */
function kindOf({ call, effects, steps }: Replayed): Run['kind'] | null {
  if (effects.outcome === 'not-run') return null;
  if (EDIT_TOOLS.has(call.tool)) return 'edit';
  if (steps.length > 0 || effects.assumptions.length > 0 || call.tool.startsWith('mcp__')) return 'command';
  if (call.command === null) return null;
  return call.command.split(/[;&|\n(`]+/).every((part) => ONLY_LOOKS.test(part)) ? 'look' : 'command';
}

/** For a call that has no result, because it is still running or Claude Code was killed. */
function endOfTurn({ snapshots }: Timeline, ts: string): string {
  const last = snapshots.find(
    ({ trigger, startedAt }) => startedAt > ts && ['turn-end', 'end', 'start'].includes(trigger),
  );
  return last?.timestamp ?? END_OF_TIME;
}

/** Null unless the call left something running. */
function endOfJob({ effects, runsUntil }: Replayed, recorded: Run | undefined): string | null {
  if (effects.leavesRunning || recorded?.kind !== 'background') return runsUntil;
  return runsUntil !== null && runsUntil < recorded.to ? runsUntil : recorded.to;
}
