// Some versions of Claude Code write a record each time that a hook starts for a call. With a few plugins those
// outnumber the calls, and say the same again and again. So a hook is stored once, with lists of the calls that it ran for.
import { groupBy } from '../../collections.js';
import { digest } from '../files/digest.js';
import { type Entry, originalUuid } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { recordKey } from '../records/record-key.js';
import { idOfAnsweredCall } from './call-ids.js';
import { hookInProgress } from './hook-events.js';

export interface HookFact {
  /** From the first record of the file that names the hook, so it stays the same if the command is redacted. */
  hookKey: number;
  /** Such as 'PostToolUse:Edit'. */
  name: string | null;
  command: string | null;
}

export interface HookCallsFact {
  hookKey: number;
  digest: string;
  /** The `recordKey` of each call's id, as a JSON array. */
  calls: string;
}

interface HookStart {
  hookKey: number;
  call: number;
}

function startIn(entry: Entry) {
  const started = hookInProgress(entry.record);
  if (!started?.callId) return null;
  const { name = null, detail = null, callId } = started;
  return { name, command: detail, callId, textKey: recordKey(`${name} ${detail}`) };
}

export const hooks: FactKind<HookFact> = {
  table: 'fact_hooks',
  version: 1,
  columns: { hookKey: 'key', name: 'preferred', command: 'preferred' },
  hasSource: true,
  order: ['hookKey'],
  text: ['command'],
  decode(entry, facts) {
    const start = startIn(entry);
    if (!start || start.textKey in entry.memory.hooks) return;
    const hookKey = recordKey(originalUuid(entry) ?? String(start.textKey));
    entry.memory.hooks[start.textKey] = hookKey;
    facts.push({ hookKey, name: start.name, command: start.command });
  },
};

export const hookCalls: FactKind<HookCallsFact, HookStart> = {
  table: 'fact_hook_calls',
  version: 1,
  columns: { hookKey: 'key', digest: 'key', calls: 'greatest' },
  order: ['hookKey', 'digest'],
  decode(entry, facts) {
    const start = startIn(entry);
    if (!start) return;
    const hookKey = entry.memory.hooks[start.textKey] as number;
    facts.push({ hookKey, call: recordKey(idOfAnsweredCall(start.callId, entry)) });
  },
  toRows: (facts) =>
    [...groupBy(facts, (start) => start.hookKey)].map(([hookKey, starts]) => {
      const calls = JSON.stringify(starts.map((start) => start.call));
      return { hookKey, digest: digest(calls), calls };
    }),
};
