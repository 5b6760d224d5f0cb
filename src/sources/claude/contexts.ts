// Where each thread worked, when, and on which version of Claude Code.
import type { FactKind } from '../records/fact-kind.js';
import { text } from '../records/fields.js';

/** What a record does not say is ''. So is `agent` for the main thread. */
export interface ContextFact {
  agent: string;
  cwd: string;
  version: string;
  entrypoint: string;
  firstTs: string;
  lastTs: string;
}

export const contexts: FactKind<ContextFact> = {
  table: 'fact_contexts',
  version: 1,
  columns: { agent: 'key', cwd: 'key', version: 'key', entrypoint: 'key', firstTs: 'least', lastTs: 'greatest' },
  order: ['firstTs', 'agent', 'cwd', 'version', 'entrypoint'],
  decode({ record, message }, facts) {
    if (!message || message.nested) return;
    const { ts } = message;
    const agent = message.agent ?? '';
    const cwd = message.cwd ?? '';
    const version = message.version ?? '';
    const entrypoint = text(record.entrypoint) ?? '';
    const last = facts.at(-1);
    if (last?.agent !== agent || last.cwd !== cwd || last.version !== version || last.entrypoint !== entrypoint) {
      facts.push({ agent, cwd, version, entrypoint, firstTs: ts, lastTs: ts });
    } else if (ts < last.firstTs) last.firstTs = ts;
    else if (ts > last.lastTs) last.lastTs = ts;
  },
};
