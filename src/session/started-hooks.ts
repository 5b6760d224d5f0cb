// The hooks that are known to have started for each call.
import { groupBy } from '../collections.js';
import { recordKey } from '../sources/records/record-key.js';
import type { SessionFacts } from './facts.js';

export interface StartedHook {
  /** Such as 'PostToolUse:Edit'. */
  name: string | null;
  command: string | null;
  /** By id. */
  calls: Map<string, SessionFacts['calls'][number]>;
}

/** Each hook once, although every file of the session names it anew. A record of how it ended is an event. */
export function startedHooks({ hooks, hookCalls, calls }: SessionFacts): StartedHook[] {
  if (hooks.length === 0) return [];
  const callsByKey = new Map(calls.map((call) => [recordKey(call.callId), call]));
  const lists = groupBy(hookCalls, (list) => list.hookKey);
  const started = new Map<string, StartedHook>();
  for (const { hookKey, name, command } of hooks) {
    const hook = started.get(`${name} ${command}`) ?? { name, command, calls: new Map() };
    started.set(`${name} ${command}`, hook);
    for (const list of lists.get(hookKey) ?? []) {
      for (const key of JSON.parse(list.calls) as number[]) {
        const call = callsByKey.get(key);
        if (call) hook.calls.set(call.callId, call);
      }
    }
  }
  return [...started.values()];
}
