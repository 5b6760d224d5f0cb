import { BadRecord, instant, isObject, type Json, object, text, time } from '../fields.js';
import { decodeAssistant } from './decode-assistant.js';
import { decodeDelta, decodeSnapshot } from './decode-checkpoint.js';
import { decodeUser } from './decode-user.js';
import type { Envelope } from './envelope.js';
import { type Facts, type MarkKind, noFacts, UNNAMED_AGENT } from './facts.js';
import { LinkKind, recordKey } from './links.js';

/** What a record's meaning takes from the lines before it. */
export interface Memory {
  /** Checkpoint records name no session. */
  session: string | null;
  /** The mark of a rewind follows the prompt that it is about. */
  prompt: string | null;
}

const REWIND_COMMAND = /^\/(?:rewind|checkpoint|undo)\s*$/;

/** Turns the records of one file, in order, into facts. */
export class Decoder {
  readonly memory: Memory;
  private sessions = new Map<string, Facts>();
  /** The current session's; before any is named, those of the first that will be. */
  private facts = noFacts();

  constructor(memory: Memory) {
    this.memory = { ...memory };
    this.take();
  }

  /** Hands over the facts so far, by session. */
  take(): Map<string, Facts> {
    const taken = this.sessions;
    this.sessions = new Map();
    if (this.memory.session) {
      this.facts = noFacts();
      this.sessions.set(this.memory.session, this.facts);
    }
    return taken;
  }

  /** Throws `BadRecord` for a record that cannot be used. A record of unknown type is no error. */
  add(record: unknown, line: number): void {
    if (!isObject(record)) throw new BadRecord('not a JSON object');
    this.enter(text(record.sessionId));
    const mark = (kind: MarkKind, value: string | null) => {
      if (value) this.facts.marks.push({ kind, value, line });
    };
    switch (record.type) {
      case 'file-history-snapshot':
        decodeSnapshot(record, this.facts);
        break;
      case 'file-history-delta':
        decodeDelta(record, this.facts);
        break;
      case 'last-prompt':
        if (record.explicit === true) mark('rewound-at', this.memory.prompt);
        if (record.rewound === true) mark('rewound-at', text(record.leafUuid));
        break;
      case 'ai-title':
        mark('ai-title', text(record.aiTitle));
        break;
      case 'custom-title':
        mark('custom-title', text(record.customTitle));
        break;
      case undefined:
        // Lines of history.jsonl have no type.
        if (record.sessionId && REWIND_COMMAND.test(text(record.display) ?? '')) mark('menu', time(record.timestamp));
        break;
      case 'attachment': {
        const { type, bashFirst, snapshot, scratchpadDirectory } = object(record.attachment);
        if (type === 'auto_mode' && typeof bashFirst === 'boolean') mark('bash-first', String(bashFirst));
        if (type === 'environment')
          mark('scratchpad', text(object(snapshot).scratchpadDirectory ?? scratchpadDirectory));
        this.addLinked(record, line);
        break;
      }
      default:
        if (record.type === 'assistant' && record.session_id !== record.sessionId)
          mark('origin', text(record.session_id));
        this.addLinked(record, line);
    }
  }

  private enter(session: string | null): void {
    if (!session || session === this.memory.session) return;
    if (this.memory.session) this.facts = this.sessions.get(session) ?? noFacts();
    this.sessions.set(session, this.facts);
    this.memory.session = session;
  }

  private addLinked(record: Json, line: number): void {
    const speaks = record.type === 'user' || record.type === 'assistant';
    const uuid = text(record.uuid);
    const key = uuid ? recordKey(uuid) : 0;
    const parentUuid = text(record.parentUuid) ?? text(record.logicalParentUuid);
    const inner = record.type === 'progress' ? object(object(record.data).message) : null;
    const isSpoken = speaks || inner?.type === 'user' || inner?.type === 'assistant';
    const ms = isSpoken ? instant(record.timestamp) : 0;
    const agent = record.isSidechain === true ? (text(record.agentId) ?? UNNAMED_AGENT) : null;
    // The link is kept even if the rest is unusable, so that the records after it still find their prompt.
    if (key && !agent) this.facts.links.push(key, parentUuid ? recordKey(parentUuid) : 0, ms ?? 0, linkKind(record));
    if (!isSpoken) return;

    const ts = time(record.timestamp, ms);
    if (!ts) throw new BadRecord('"timestamp" is missing or not a time');
    if (!this.memory.session) throw new BadRecord('"sessionId" is missing or not text');
    const [cwd, version, branch] = [text(record.cwd), text(record.version), text(record.gitBranch)];
    const envelope: Envelope = {
      uuid,
      parentUuid,
      record: agent ? 0 : key,
      ts,
      agent,
      cwd,
      version,
      branch,
      nested: 0,
      line,
    };
    if (inner) {
      envelope.record = 0;
      envelope.nested = 1;
      envelope.ts = time(inner.timestamp) ?? ts;
      envelope.agent = text(object(record.data).agentId) ?? UNNAMED_AGENT;
    } else this.addContext(envelope, text(record.entrypoint) ?? '');

    const spoken = inner ?? record;
    if (spoken.type === 'assistant') decodeAssistant(spoken, envelope, this.facts);
    else this.memory.prompt = decodeUser(spoken, envelope, this.facts)?.promptId ?? this.memory.prompt;
  }

  private addContext(envelope: Envelope, entrypoint: string): void {
    const { ts } = envelope;
    const [agent, cwd, version] = [envelope.agent ?? '', envelope.cwd ?? '', envelope.version ?? ''];
    const last = this.facts.contexts.at(-1);
    if (last?.agent !== agent || last.cwd !== cwd || last.version !== version || last.entrypoint !== entrypoint) {
      this.facts.contexts.push({ agent, cwd, version, entrypoint, firstTs: ts, lastTs: ts });
    } else if (ts < last.firstTs) last.firstTs = ts;
    else if (ts > last.lastTs) last.lastTs = ts;
  }
}

function linkKind(record: Json): number {
  if (record.type === 'assistant') return LinkKind.response;
  if (record.type !== 'user') return record.subtype === 'compact_boundary' ? LinkKind.compaction : LinkKind.passing;
  if (record.isMeta === true) return LinkKind.passing;
  return text(object(record.message).content)?.startsWith('<task-notification>')
    ? LinkKind.notification
    : LinkKind.other;
}
