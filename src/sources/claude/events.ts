// Things that happened besides prompts, responses and calls.

import { type Entry, type Message, originalUuid } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { contentTexts, integer, type Json, object, objects, text, texts, time } from '../records/fields.js';
import { recordKey } from '../records/record-key.js';
import { inside, isAgentMessage, isFromAnotherAgent, wordsIn } from '../records/user-text.js';
import { idOfAnsweredCall } from './call-ids.js';
import { hookInProgress, hooksInAttachment, hooksInSystemRecord } from './hook-events.js';

/** The kinds that the view `events` lists. */
export const LISTED_EVENTS = [
  'queued-message', // detail: what the user typed while Claude was working
  'side-command', // name: a command that is no prompt, such as /btw; detail: all that the user typed
  'agent-message', // name: the sender; detail: its summary
  'compaction', // name: what set it off
  'api-error', // name: the status or type
  'hook', // name: such as 'PostToolUse:Edit'; detail: its command
  'interrupt',
  'instructions-loaded', // name: the file; detail: a rule's globs, one to a line
] as const;

export type EventKind =
  | (typeof LISTED_EVENTS)[number]
  | 'task-ended' // name: the background task; callId: the call that started it
  | 'hook-note' // detail: the start of what a hook told the model about a call
  | 'file-changed' // name: a file that the model had read, and that Claude Code saw change
  | 'pull-request' // name: its URL; detail: its repository and number, as in `ann/shop#12`
  | 'root-moved'; // name: the folder that checkpoints' paths are now relative to

export interface EventFact {
  /** A hash that a fork's copy shares. */
  eventKey: number;
  kind: EventKind;
  record: number;
  agent: string | null;
  callId: string | null;
  ts: string;
  name: string | null;
  detail: string | null;
  /** Of a hook: 'started', 'ok', 'failed', 'blocked' or 'cancelled'. Of a task: what its notification says. */
  status: string | null;
  line: number;
}

/** An event, without what its record says about where and when. */
export type Happening = Pick<EventFact, 'kind'> & Partial<Pick<EventFact, 'name' | 'detail' | 'status' | 'callId'>>;

const MESSAGE_LENGTH = 2000;
const SUMMARY_LENGTH = 300;

export const events: FactKind<EventFact> = {
  table: 'fact_events',
  version: 3,
  columns: {
    eventKey: 'key',
    kind: 'preferred',
    record: 'preferred',
    agent: 'preferred',
    callId: 'preferred',
    ts: 'preferred',
    name: 'preferred',
    detail: 'preferred',
    status: 'preferred',
    line: 'preferred',
  },
  hasSource: true,
  preference: (row) => [`${row}.ts`],
  order: ['ts', 'line', 'eventKey'],
  text: ['name', 'detail'],
  knownBy: [['eventKey']],
  decode(entry, facts) {
    const happenings = happeningsIn(entry);
    if (happenings.length === 0) return;
    const { record, key, agent, line, memory } = entry;
    const ts = time(record.timestamp) ?? memory.ts;
    if (ts === null) return;
    for (const [index, { kind, name = null, detail = null, status = null, callId }] of happenings.entries()) {
      // Several records can tell of one task's end.
      const identity =
        kind === 'task-ended' ? `${name} ${callId}` : `${originalUuid(entry) ?? `${ts} ${name}`} ${index}`;
      facts.push({
        eventKey: recordKey(`${kind} ${identity}`),
        kind,
        record: agent ? 0 : key,
        agent,
        callId: callId ? idOfAnsweredCall(callId, entry) : null,
        ts,
        name,
        detail,
        status,
        line,
      });
    }
  },
};

function happeningsIn({ record, message }: Entry): Happening[] {
  if (message) return message.nested ? [] : inMessage(message);
  switch (record.type) {
    case 'attachment':
      return inAttachment(object(record.attachment));
    case 'system':
      return inSystemRecord(record);
    case 'progress': {
      // The start of a hook for a call is a kind of fact of its own.
      const started = hookInProgress(record);
      return started && !started.callId ? [started] : [];
    }
    case 'queue-operation':
      return record.operation === 'enqueue' ? taskEnd(wordsIn(record.content)) : [];
    case 'pr-link': {
      const detail = `${text(record.prRepository) ?? ''}#${integer(record.prNumber) ?? ''}`;
      return text(record.prUrl) ? [{ kind: 'pull-request', name: text(record.prUrl), detail }] : [];
    }
    case 'relocated':
      return [{ kind: 'root-moved', name: text(record.relocatedCwd) }];
    default:
      return [];
  }
}

function inMessage({ record, userText }: Message): Happening[] {
  if (record.isApiErrorMessage === true) {
    const name = integer(record.apiErrorStatus)?.toString() ?? text(record.error);
    const [said] = contentTexts(object(record.message).content);
    return [{ kind: 'api-error', name, detail: said?.slice(0, SUMMARY_LENGTH), status: 'gave-up' }];
  }
  if (userText?.kind === 'interrupt') return [{ kind: 'interrupt' }];
  return userText?.kind === 'agent-message' ? agentMessage(userText.words, record.origin) : [];
}

function agentMessage(words: string, origin: unknown): Happening[] {
  const ended = taskEnd(words);
  const opening = words.slice(0, MESSAGE_LENGTH);
  const teammate = /^<teammate-message [^>]*?teammate_id="([^"]*)"/.exec(opening)?.[1];
  const summary = inside('summary', words) || /^<[^>]*? summary="([^"]*)"/.exec(opening)?.[1];
  const name = ended.length > 0 ? 'task-notification' : (teammate ?? text(object(origin).kind));
  const { callId, status } = ended[0] ?? {};
  return [{ kind: 'agent-message', name, detail: summary?.slice(0, SUMMARY_LENGTH), callId, status }, ...ended];
}

function taskEnd(words: string): Happening[] {
  if (!words.startsWith('<task-notification>')) return [];
  const field = (tag: string) => new RegExp(`<${tag}>([^<]{1,200})</${tag}>`).exec(words)?.[1];
  return [{ kind: 'task-ended', name: field('task-id'), callId: field('tool-use-id'), status: field('status') }];
}

function inAttachment(attachment: Json): Happening[] {
  switch (attachment.type) {
    case 'queued_command': {
      const words = wordsIn(attachment.prompt);
      if (isAgentMessage(words) || isFromAnotherAgent(attachment.origin)) return agentMessage(words, attachment.origin);
      return [{ kind: 'queued-message', detail: words.slice(0, MESSAGE_LENGTH) }];
    }
    case 'nested_memory': {
      const globs = texts(object(attachment.content).globs).join('\n');
      return [{ kind: 'instructions-loaded', name: text(attachment.path), detail: globs || null }];
    }
    case 'instructions':
      return objects(attachment.files).map((file) => ({ kind: 'instructions-loaded', name: text(file.path) }));
    case 'edited_text_file':
      return [{ kind: 'file-changed', name: text(attachment.filename) }];
    default:
      return hooksInAttachment(attachment);
  }
}

function inSystemRecord(record: Json): Happening[] {
  if (record.subtype === 'compact_boundary') {
    const { trigger, preTokens } = object(record.compactMetadata);
    const detail = integer(preTokens) === undefined ? null : `${preTokens} tokens before`;
    return [{ kind: 'compaction', name: text(trigger), detail }];
  }
  if (record.subtype === 'local_command') return sideCommand(text(record.content) ?? '');
  if (record.subtype !== 'api_error') return hooksInSystemRecord(record);
  const { status, type, error } = object(record.error);
  const cause = object(object(error).error);
  const name = integer(status)?.toString() ?? text(type) ?? text(object(record.cause).code);
  const detail = (text(cause.message) ?? text(cause.type) ?? text(type))?.slice(0, SUMMARY_LENGTH);
  return [{ kind: 'api-error', name, detail, status: 'retried' }];
}

/** One with no words of the user's, such as a bare /usage, tells nothing. */
function sideCommand(content: string): Happening[] {
  if (!content.startsWith('<command-')) return [];
  const [name, words] = [inside('command-name', content), inside('command-args', content)];
  return words ? [{ kind: 'side-command', name, detail: `${name} ${words}`.slice(0, MESSAGE_LENGTH) }] : [];
}
