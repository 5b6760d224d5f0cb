// Which hooks ran, and when. Many leave no record, so the settings fill in what the transcript lacks.
import { groupBy, indexAt } from '../../collections.js';
import type { EventFact } from '../../sources/claude/events.js';
import { AGENT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import type { SessionFacts } from '../derive/session-facts.js';
import { startedHooks } from '../derive/started-hooks.js';
import type { Replayed } from '../replay/calls.js';
import type { SessionSettings } from './settings.js';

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
const OWN_HOOK = /^sh "[^"]*\/ccsleuth-hook\.sh"/;

/** It ran at some time from `since` to `until`. `at` is its place among the session's steps. */
export class HookRun {
  constructor(
    readonly hook: KnownHook,
    /** The call that set it off or, where `isForCall` is false, the nearest one. */
    readonly replayed: Replayed,
    readonly isForCall: boolean,
    readonly since: string,
    readonly at: string,
    /** Few runs are asked for their end, so it is worked out late. */
    private readonly endOf: (at: string) => string,
  ) {}

  get event(): string {
    return this.hook.event;
  }

  get until(): string {
    return this.endOf(this.at);
  }
}

export function hookRunsOf(facts: SessionFacts, calls: Replayed[], settings: SessionSettings): HookRun[] {
  const recorded = facts.events.filter((event) => event.kind === 'hook' && event.detail !== null);
  if (calls.length === 0 || (recorded.length === 0 && facts.hooks.length === 0 && !settings.hasHooks)) return [];
  const hooks = new KnownHooks(settings);
  const byCall = groupBy(recorded, (event) => event.callId);
  const started = startedHooks(facts).map(({ name, command, calls }) => ({
    hook: hooks.recorded(name, command),
    calls,
  }));
  const times = [...facts.prompts, ...facts.responses].map((record) => record.ts).sort();
  const endOf = (at: string) => endOfHookAfter(at, times);

  const runs: HookRun[] = [];
  for (const replayed of calls) {
    const { call, at } = replayed;
    const ran = new Set(hooks.configuredFor(replayed));
    for (const { hook, calls } of started) if (calls.has(call.callId)) ran.add(hook);
    for (const { name, detail } of byCall.get(call.callId) ?? []) ran.add(hooks.recorded(name, detail));
    for (const hook of ran) if (hook) runs.push(new HookRun(hook, replayed, true, call.ts, at, endOf));
  }

  const nearest = (ts: string) => calls[Math.max(0, indexAt(calls, (each) => each.at, ts) - 1)] as Replayed;
  for (const hook of hooks.configured('UserPromptSubmit')) {
    for (const { kind, ts } of facts.prompts) {
      if (hook && kind !== 'shell') runs.push(new HookRun(hook, nearest(ts), false, ts, ts, endOf));
    }
  }
  for (const event of byCall.get(null) ?? []) {
    const hook = hooks.recorded(event.name, event.detail);
    const end = event.status === 'started' ? endOf : (at: string) => at;
    if (hook) runs.push(new HookRun(hook, nearest(event.ts), false, startOf(event, times), event.ts, end));
  }
  return runs;
}

/** The record of a Stop hook is written when it ends, and it began when the last response did. */
const startOf = ({ name, ts }: EventFact, times: string[]): string =>
  (name === 'Stop' ? times[indexAt(times, (each) => each, ts) - 1] : undefined) ?? ts;

function endOfHookAfter(ts: string, times: string[]): string {
  const justAfter = new Date(Date.parse(ts) + 1).toISOString();
  const latest = new Date(Date.parse(ts) + USUAL_HOOK_MS).toISOString();
  const next = times[indexAt(times, (each) => each, justAfter)];
  return next !== undefined && next < latest ? next : latest;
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

  configuredFor({ call: { tool }, effects: { outcome } }: Replayed): (KnownHook | null)[] {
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
