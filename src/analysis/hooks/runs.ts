// Which hooks ran, and when. Many leave no record, so the settings fill in what the transcript lacks.
import { groupBy } from '../../collections.js';
import type { EventFact } from '../../sources/claude/events.js';
import { AGENT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import type { Replayed } from '../derive/calls.js';
import type { SessionFacts } from '../derive/session-facts.js';
import { startedHooks } from '../derive/started-hooks.js';
import { indexAt } from '../rewind/history.js';
import type { SessionSettings } from './settings.js';

export interface HookRun {
  event: string;
  command: string;
  /** The call that set it off or, where `isForCall` is false, the nearest one. */
  replayed: Replayed;
  isForCall: boolean;
  /** It ran at some time between these. `at` is its place among the session's steps. */
  since: string;
  until: string;
  at: string;
}

/** Claude Code waits for a hook before it asks the model again. Where it never did, the hook gets this long. */
const USUAL_HOOK_MS = 10_000;
/** The recorder writes only to its own store. */
const OWN_HOOK = /ccsleuth/;

export function hookRunsOf(facts: SessionFacts, calls: Replayed[], settings: SessionSettings): HookRun[] {
  const recorded = facts.events.filter((event) => event.kind === 'hook' && event.detail !== null);
  const started = startedHooks(facts);
  if (recorded.length === 0 && started.length === 0 && !settings.hasHooks) return [];
  const byCall = groupBy(recorded, (event) => event.callId);
  const recordedFor = ({ call: { callId } }: Replayed): Run[] => [
    ...started.filter((hook) => hook.calls.has(callId)).map(({ name, command }) => runOf({ name, detail: command })),
    ...(byCall.get(callId) ?? []).map(runOf),
  ];
  const times = [...facts.prompts, ...facts.responses].map((record) => record.ts).sort();
  const runs = [
    ...calls.flatMap((replayed) => runsForCall(replayed, recordedFor(replayed), settings, times)),
    ...otherRuns(facts, byCall.get(null) ?? [], settings, times).flatMap((run) => {
      const replayed = calls[Math.max(0, indexAt(calls, (each) => each.at, run.at) - 1)];
      return replayed ? { ...run, replayed, isForCall: false } : [];
    }),
  ];
  return runs.filter((run) => !OWN_HOOK.test(run.command));
}

type Run = Pick<HookRun, 'event' | 'command'>;

const runOf = ({ name, detail }: Pick<EventFact, 'name' | 'detail'>): Run => ({
  event: name?.split(':')[0] ?? 'unknown',
  command: detail ?? '',
});

function configured(settings: SessionSettings, event: string, tool?: string): Run[] {
  return settings.hooksFor(event, tool).flatMap(({ command }) => (command === null ? [] : { event, command }));
}

function runsForCall(replayed: Replayed, recorded: Run[], settings: SessionSettings, times: string[]): HookRun[] {
  const { call, at, activity } = replayed;
  if (call.tool === USER_SHELL) return [];
  const runs = [...recorded, ...configured(settings, 'PreToolUse', call.tool)];
  if (activity.outcome === 'failed') runs.push(...configured(settings, 'PostToolUseFailure', call.tool));
  else if (activity.outcome !== 'not-run') runs.push(...configured(settings, 'PostToolUse', call.tool));
  if (AGENT_TOOLS.has(call.tool)) runs.push(...configured(settings, 'SubagentStop'));
  const distinct = new Map(runs.map((run) => [`${run.event} ${run.command}`, run]));
  return [...distinct.values()].map((run) => ({
    ...run,
    replayed,
    isForCall: true,
    since: call.ts,
    until: endOfHookAfter(at, times),
    at,
  }));
}

/** The hooks of prompts, of the end of a turn and of the session. */
function otherRuns(facts: SessionFacts, recorded: EventFact[], settings: SessionSettings, times: string[]) {
  const onPrompt = configured(settings, 'UserPromptSubmit');
  const prompts = onPrompt.length > 0 ? facts.prompts.filter((prompt) => prompt.kind !== 'shell') : [];
  return [
    ...prompts.flatMap(({ ts }) =>
      onPrompt.map((run) => ({ ...run, since: ts, until: endOfHookAfter(ts, times), at: ts })),
    ),
    ...recorded.map((event) => {
      const run = runOf(event);
      // The record of a Stop hook is written when it ends, and it began when the last response did.
      const began = run.event === 'Stop' ? times[indexAt(times, (ts) => ts, event.ts) - 1] : undefined;
      const until = event.status === 'started' ? endOfHookAfter(event.ts, times) : event.ts;
      return { ...run, since: began ?? event.ts, until, at: event.ts };
    }),
  ];
}

function endOfHookAfter(ts: string, times: string[]): string {
  const justAfter = new Date(Date.parse(ts) + 1).toISOString();
  const latest = new Date(Date.parse(ts) + USUAL_HOOK_MS).toISOString();
  const next = times[indexAt(times, (each) => each, justAfter)];
  return next !== undefined && next < latest ? next : latest;
}
