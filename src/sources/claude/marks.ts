// Single things that a session's records say about it.

import type { Entry } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { object, text, time } from '../records/fields.js';

export type MarkKind =
  | 'bash-first' // 'true' or 'false'
  | 'scratchpad' // a folder
  | 'shell' // the program behind the Bash tool, such as 'zsh'
  | 'uncommitted' // a file of git's that had changes when the session began
  | 'untracked' // a file that was there when the session began, and that git did not have
  | 'origin' // the session that a copied record names
  | 'began-here' // the time of the first record, if its file was made then and so is no fork's
  | 'rewound-at' // the uuid of a prompt or notification that forked, or of the record that it forked from
  | 'menu' // the time at which /rewind was typed
  | 'teammate' // its name in an agent team
  | 'warm-up'; // an agent that no prompt spawned

export interface MarkFact {
  kind: MarkKind;
  value: string;
  /** The last line that said so. */
  line: number;
}

type Mark = (kind: MarkKind, value: string | null) => void;

const REWIND_COMMAND = /^\/(?:rewind|checkpoint|undo)\s*$/;
/** A line of `git status --short`. Claude Code trims the first one. */
const STATUS_LINE = /^(M[ M]?| M|\?\?) "?(.+?)"?$/gm;

export const marks: FactKind<MarkFact> = {
  table: 'fact_marks',
  version: 3,
  columns: { kind: 'key', value: 'key', line: 'greatest' },
  order: ['line', 'value'],
  decode(entry, facts) {
    findMarks(entry, (kind, value) => {
      if (!value) return;
      const last = facts.at(-1);
      if (last?.kind === kind && last.value === value) last.line = entry.line;
      else facts.push({ kind, value, line: entry.line });
    });
  },
};

function findMarks({ record, uuid, message, memory }: Entry, mark: Mark): void {
  if (message?.userText?.kind === 'agent-message' && !message.agent) memory.notification = uuid;
  if (record.forkedFrom) mark('origin', text(object(record.forkedFrom).sessionId));
  if (message?.agent && message.userText?.words === 'Warmup') mark('warm-up', message.agent);
  switch (record.type) {
    case 'assistant':
      if (record.session_id !== record.sessionId) mark('origin', text(record.session_id));
      if (record.teamName && !message?.agent) mark('teammate', text(record.agentName));
      break;
    case 'last-prompt':
      if (record.explicit === true) mark('rewound-at', memory.notification ?? memory.prompt);
      if (record.rewound === true) mark('rewound-at', text(record.leafUuid));
      break;
    case 'attachment': {
      const { type, bashFirst, snapshot, scratchpadDirectory, context } = object(record.attachment);
      if (type === 'auto_mode' && typeof bashFirst === 'boolean') mark('bash-first', String(bashFirst));
      if (type === 'session_context') markGitStatus(text(object(context).gitStatus) ?? '', mark);
      if (type === 'environment') {
        mark('scratchpad', text(object(snapshot).scratchpadDirectory ?? scratchpadDirectory));
        mark('shell', text(object(snapshot).shell));
      }
      break;
    }
    case undefined:
      // Lines of history.jsonl have no type.
      if (record.sessionId && REWIND_COMMAND.test(text(record.display) ?? '')) mark('menu', time(record.timestamp));
  }
}

function markGitStatus(status: string, mark: Mark): void {
  for (const [, state, path = ''] of status.matchAll(STATUS_LINE))
    mark(state === '??' ? 'untracked' : 'uncommitted', path);
}
