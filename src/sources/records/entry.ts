// One record of a transcript, as each kind of fact is given it.
import { BadRecord, instant, isObject, type Json, object, objects, text, time } from './fields.js';
import { recordKey } from './record-key.js';
import { type UserText, userTextOf } from './user-text.js';

/** The agent id of subagents on 1.0.x, whose records have none. */
export const UNNAMED_AGENT = 'sidechain';

/** What a record's meaning takes from the lines before it. It is saved with the place where reading stopped. */
export interface Memory {
  /** Checkpoint records name no session. */
  session: string | null;
  /** The uuid of the last prompt, which the mark of a rewind follows. */
  prompt: string | null;
  /** The uuid of the last message from a task or another agent, if one came after that prompt. */
  notification: string | null;
  /** The time of the last message, for records that have none. */
  ts: string | null;
  /** The id of the last response, and the prompt under which that id first came. */
  response: { messageId: string; prompt: string | null } | null;
  /** For each numbered call id, such as `call_0`: the response that last used it, and the id that it is stored under. */
  numberedCalls: Record<string, { record: string; callId: string }>;
  /** The key of each hook that the file has named, by the hash of its text. */
  hooks: Record<number, number>;
}

export const noMemory = (): Memory => ({
  session: null,
  prompt: null,
  notification: null,
  ts: null,
  response: null,
  numberedCalls: {},
  hooks: {},
});

export interface Entry {
  record: Json;
  line: number;
  uuid: string | null;
  /** The hash of `uuid`, or 0 without one. */
  key: number;
  /** Null on the main thread. */
  agent: string | null;
  /** Null unless the record is, or wraps, a usable message from the user or the model. */
  message: Message | null;
  /** Why a message is unusable. */
  problem: BadRecord | null;
  memory: Memory;
}

export interface Message {
  role: 'user' | 'assistant';
  /** The record itself, or the one inside a `progress` record. */
  record: Json;
  /** 1 when it was inside a `progress` record, which says less than the record itself. */
  nested: number;
  /** Its place among the session's parent links; 0 for a subagent's. */
  link: number;
  agent: string | null;
  ts: string;
  ms: number;
  cwd: string | null;
  version: string | null;
  branch: string | null;
  /** The parts of its content, unless that is one string. */
  blocks: Json[];
  /** For a user record that is no tool result. */
  userText: UserText | null;
}

export function entryOf(record: Json, line: number, memory: Memory): Entry {
  const uuid = text(record.uuid);
  const key = uuid ? recordKey(uuid) : 0;
  const agent = record.isSidechain === true ? (text(record.agentId) ?? UNNAMED_AGENT) : null;
  const entry: Entry = { record, line, uuid, key, agent, message: null, problem: null, memory };
  try {
    entry.message = messageOf(entry);
  } catch (error) {
    if (!(error instanceof BadRecord)) throw error;
    entry.problem = error;
  }
  return entry;
}

function messageOf({ record: outer, key, agent, memory }: Entry): Message | null {
  const isNested = outer.type === 'progress';
  const record = isNested ? object(object(outer.data).message) : outer;
  const role = record.type;
  if (role !== 'user' && role !== 'assistant') return null;

  const ms = instant(outer.timestamp);
  const ts = time(outer.timestamp, ms);
  if (ms === null || ts === null) throw new BadRecord('"timestamp" is missing or not a time');
  if (!memory.session) throw new BadRecord('"sessionId" is missing or not text');
  if (role === 'assistant' && !isObject(record.message)) throw new BadRecord('"message" is not an object');
  const { content } = object(record.message);
  if (role === 'user' && typeof content !== 'string' && !Array.isArray(content)) {
    throw new BadRecord('"message.content" is neither text nor a list');
  }
  const blocks = objects(content);
  const isUserText = role === 'user' && !blocks.some((block) => block.type === 'tool_result');
  return {
    role,
    record,
    nested: Number(isNested),
    link: agent || isNested ? 0 : key,
    agent: isNested ? (text(object(outer.data).agentId) ?? UNNAMED_AGENT) : agent,
    ts: (isNested && time(record.timestamp)) || ts,
    ms,
    cwd: text(outer.cwd),
    version: text(outer.version),
    branch: text(outer.gitBranch),
    blocks,
    userText: isUserText ? userTextOf(record) : null,
  };
}

/** The uuid that the record had in the session that it was copied from, which the SDK's fork replaces. */
export const originalUuid = ({ record, uuid }: Entry): string | null =>
  text(object(record.forkedFrom).messageUuid) ?? uuid;
