// Which hooks ran, and when. Many leave no record, so the settings fill in what the transcript lacks.
import { groupBy, indexAt } from '../../collections.js';
import { END_OF_TIME, earliest, later } from '../../model/time/bounds.js';
import type { EventFact } from '../../sources/claude/events.js';
import { AGENT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import type { SessionFacts } from '../facts.js';
import type { SessionSettings } from '../settings.js';
import { startedHooks } from '../started-hooks.js';
import type { SessionCall } from './calls.js';

/** A session has one such object for each event and command. */
export interface KnownHook {
  event: string;
  command: string;
  /** It also runs when a file is only read, as one that logs does and a formatter does not. */
  runsForReads: boolean;
}

/** Claude Code waits for a hook before it asks the model again. Where it never did, the hook gets this long. */
const USUAL_HOOK_MS = 10_000;
/** The recorder writes only to its own store. */
const OWN_HOOK = /^(?:\/bin\/)?sh "[^"]*\/ccsleuth-hook\.sh"|--eval .* \/\/ ccsleuth-hook\b/;

export interface HookRun {
  hook: KnownHook;
  /** The call that set it off or, where `isForCall` is false, the nearest one. */
  nearest: SessionCall;
  isForCall: boolean;
  /** It began no sooner than `since`. `at` is when its call or its record ended. */
  since: string;
  at: string;
  /** It may have gone on after `at`. */
  goesOn: boolean;
}

export function hookRunsOf(facts: SessionFacts, calls: SessionCall[], settings: SessionSettings): HookRun[] {
  const recorded = facts.events.filter((event) => event.kind === 'hook' && event.detail !== null);
  if (calls.length === 0 || (recorded.length === 0 && facts.hooks.length === 0 && !settings.hasHooks)) return [];
  const hooks = new KnownHooks(settings);
  const byCall = groupBy(recorded, (event) => event.callId);
  const started = startedHooks(facts).map(({ name, command, calls }) => ({
    hook: hooks.recorded(name, command),
    calls,
  }));
  const times = recordTimes(facts);

  const runs: HookRun[] = [];
  for (const nearest of calls) {
    const { call, at } = nearest;
    const ran = new Set(hooks.configuredFor(nearest));
    for (const { hook, calls } of started) if (calls.has(call.callId)) ran.add(hook);
    for (const { name, detail } of byCall.get(call.callId) ?? []) ran.add(hooks.recorded(name, detail));
    for (const hook of ran) if (hook) runs.push({ hook, nearest, isForCall: true, since: call.ts, at, goesOn: true });
  }

  const callNear = (ts: string) => calls[Math.max(0, indexAt(calls, (each) => each.at, ts) - 1)] as SessionCall;
  for (const hook of hooks.configured('UserPromptSubmit')) {
    for (const { kind, ts } of facts.prompts) {
      if (hook && kind !== 'shell')
        runs.push({ hook, nearest: callNear(ts), isForCall: false, since: ts, at: ts, goesOn: true });
    }
  }
  for (const event of byCall.get(null) ?? []) {
    const hook = hooks.recorded(event.name, event.detail);
    const when = { since: startOf(event, times), at: event.ts, goesOn: event.status === 'started' };
    if (hook) runs.push({ hook, nearest: callNear(event.ts), isForCall: false, ...when });
  }
  return runs;
}

/** The record of a Stop hook is written when it ends, and it began when the last response did. */
const startOf = ({ name, ts }: EventFact, times: string[]): string =>
  (name === 'Stop' ? times[indexAt(times, (each) => each, ts) - 1] : undefined) ?? ts;

export const recordTimes = ({ prompts, responses }: SessionFacts): string[] =>
  [...prompts, ...responses].map((record) => record.ts).sort();

/** `times` are from `recordTimes`. */
export function endOfHook({ at, goesOn }: HookRun, times: string[]): string {
  if (!goesOn) return at;
  let next = indexAt(times, (each) => each, at);
  while (times[next] === at) next++;
  return earliest(times[next] ?? END_OF_TIME, later(at, USUAL_HOOK_MS));
}

/** Null stands for a hook that is of no interest: the recorder's, or one that runs no command. */
class KnownHooks {
  private readonly known = new Map<string, KnownHook>();

  constructor(private readonly settings: SessionSettings) {}

  /** `name` is such as `PostToolUse:Edit`. */
  recorded(name: string | null, command: string | null): KnownHook | null {
    const [event = 'unknown', tool] = name?.split(':') ?? [];
    const hook = this.named(event, command);
    if (hook && tool === 'Read') hook.runsForReads = true;
    return hook;
  }

  configured(event: string, tool?: string): (KnownHook | null)[] {
    return this.settings.hooksFor(event, tool).map((each) => {
      const isForReads = tool !== undefined && this.settings.hooksFor(event, 'Read').includes(each);
      return this.recorded(isForReads ? `${event}:Read` : event, each.command);
    });
  }

  configuredFor({ call: { tool }, effects: { outcome } }: SessionCall): (KnownHook | null)[] {
    if (!this.settings.hasHooks || tool === USER_SHELL) return [];
    const hooks = this.configured('PreToolUse', tool);
    if (outcome !== 'not-run')
      hooks.push(...this.configured(outcome === 'failed' ? 'PostToolUseFailure' : 'PostToolUse', tool));
    if (AGENT_TOOLS.has(tool)) hooks.push(...this.configured('SubagentStop'));
    return hooks;
  }

  private named(event: string, command: string | null): KnownHook | null {
    if (command === null || OWN_HOOK.test(command)) return null;
    const key = `${event} ${command}`;
    if (!this.known.has(key)) this.known.set(key, { event, command, runsForReads: false });
    return this.known.get(key) as KnownHook;
  }
}
