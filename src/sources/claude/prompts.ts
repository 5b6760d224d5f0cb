// What a person sent to set Claude to work.

import { originalUuid } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { BadRecord, text } from '../records/fields.js';

const EXCERPT_LENGTH = 300;

export interface PromptFact {
  /** The uuid of its record. */
  promptId: string;
  /** The uuid that it had in the session that it was copied from, if that is another. */
  original: string | null;
  /** What Claude Code calls `promptId`, and gives to hooks. A fork overwrites it on every prompt that it copies. */
  hookId: string | null;
  ts: string;
  /** A `note` is no prompt. It is stored so that it replaces the row of a version that took it for one. */
  kind: 'text' | 'slash' | 'shell' | 'note';
  text: string;
  permissionMode: string | null;
  cwd: string | null;
  version: string | null;
  branch: string | null;
  line: number;
}

export const prompts: FactKind<PromptFact> = {
  table: 'fact_prompts',
  version: 3,
  columns: {
    promptId: 'key',
    original: 'preferred',
    hookId: 'preferred',
    ts: 'preferred',
    kind: 'preferred',
    text: 'preferred',
    permissionMode: 'preferred',
    cwd: 'preferred',
    version: 'preferred',
    branch: 'preferred',
    line: 'preferred',
  },
  hasId: true,
  hasSource: true,
  preference: (row) => [`${row}.ts`],
  order: ['ts', 'promptId'],
  text: ['text'],
  knownBy: [['promptId'], ['original']],
  decode(entry, facts) {
    const { record, uuid, line, message, memory } = entry;
    if (!message?.userText || message.agent) return;
    const { kind, words } = message.userText;
    if (kind !== 'text' && kind !== 'slash' && kind !== 'shell' && kind !== 'note') return;
    if (!uuid) throw new BadRecord('a prompt has no "uuid"');
    const original = originalUuid(entry);
    facts.push({
      promptId: uuid,
      original: original === uuid ? null : original,
      hookId: text(record.promptId),
      ts: message.ts,
      kind,
      text: words.slice(0, EXCERPT_LENGTH),
      permissionMode: text(record.permissionMode),
      cwd: message.cwd,
      version: message.version,
      branch: message.branch,
      line,
    });
    memory.prompt = uuid;
    memory.notification = null;
  },
};
