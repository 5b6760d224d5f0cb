// Reads what was said and printed from a transcript. The database holds none of it, so it is read when it is asked for.
import { stripVTControlCharacters } from 'node:util';
import type { KeptFiles } from '../kept/places.js';
import { contentTexts, type Json, object, objects, text, time } from '../records/fields.js';
import { readRecords } from './records.js';
import { type SavedOutputReader, savedOutputReader } from './saved-output.js';

/** One piece of a record. Most records have just one. */
export interface Passage {
  /**
   * `user` is text that was sent to the model and `reply` text that it wrote. `input` is a tool call, and `output` its
   * result. `other` is a record of any other type, and has no text.
   */
  kind: 'user' | 'reply' | 'thinking' | 'input' | 'output' | 'other';
  text: string;
  /** Set for `input` and `output`. */
  callId: string | null;
  /** The whole record that it is part of. */
  record: Json;
  line: number;
  uuid: string | null;
  ts: string | null;
  sessionId: string | null;
  /** Names the conversation that it is part of: null for the main one, else something that differs by subagent. */
  thread: string | null;
  /** Null in the main conversation, and in the subagents of Claude Code 1.0, which have no ids. */
  agentId: string | null;
}

type Content = Pick<Passage, 'kind' | 'text' | 'callId'>;

/**
 * Gives `visit` each passage of a transcript, in the order of the file, and stops soon after `isDone` says so.
 * Returns false if the transcript is held nowhere, or cannot be read.
 */
export function readProse(
  kept: KeptFiles,
  path: string,
  visit: (passage: Passage) => void,
  isDone?: () => boolean,
): Promise<boolean> {
  const savedOutput = savedOutputReader(kept, path);
  const visitRecord = (record: Json, line: number) => {
    for (const passage of passagesOf(record, line, savedOutput)) visit(passage);
  };
  return readRecords(kept, path, visitRecord, isDone);
}

function passagesOf(record: Json, line: number, savedOutput: SavedOutputReader): Passage[] {
  // Some versions of Claude Code keep a subagent's messages only inside `progress` records.
  const nested = record.type === 'progress' ? object(object(record.data).message) : {};
  const isNested = nested.type === 'user' || nested.type === 'assistant';
  const spoken = isNested ? nested : record;
  const agentId = text(isNested ? object(record.data).agentId : record.agentId);
  const place = {
    record,
    line,
    uuid: text(spoken.uuid),
    ts: time(spoken.timestamp) ?? time(record.timestamp),
    sessionId: text(record.sessionId),
    thread: isNested || record.isSidechain === true ? (agentId ?? 'subagent') : null,
    agentId,
  };
  return contentsOf(spoken, savedOutput).map((content) => ({ ...content, ...place }));
}

function contentsOf(record: Json, savedOutput: SavedOutputReader): Content[] {
  const attachment = object(record.attachment);
  if (attachment.type === 'queued_command') return [plain('user', contentTexts(attachment.prompt).join('\n'))];
  if (record.type !== 'user' && record.type !== 'assistant') return [NO_TEXT];

  const spoken = (words: string) => (record.type === 'user' ? fromUser(record, words) : plain('reply', words));
  const { content } = object(record.message);
  if (typeof content === 'string') return [spoken(content)];
  const contents = objects(content).flatMap((block): Content | [] => {
    if (block.type === 'tool_use')
      return { kind: 'input', text: inputText(object(block.input)), callId: text(block.id) };
    if (block.type === 'tool_result') {
      const output = outputText(block, object(record.toolUseResult), savedOutput);
      return { kind: 'output', text: output, callId: text(block.tool_use_id) };
    }
    if (block.type === 'thinking') return plain('thinking', text(block.thinking) ?? '');
    return block.type === 'text' ? spoken(text(block.text) ?? '') : [];
  });
  return contents.length > 0 ? contents : [NO_TEXT];
}

/** The user's own `!` command is a call too, with the id of its record. */
function fromUser(record: Json, words: string): Content {
  const withoutTags = () => words.replace(/<\/?bash-(?:input|stdout|stderr)>/g, '\n').trim();
  if (words.startsWith('<bash-input>')) return { kind: 'input', text: withoutTags(), callId: text(record.uuid) };
  if (words.startsWith('<bash-std')) return { kind: 'output', text: withoutTags(), callId: text(record.parentUuid) };
  return plain('user', words);
}

const plain = (kind: Passage['kind'], words: string): Content => ({ kind, text: words, callId: null });

const NO_TEXT = plain('other', '');

/** One `name: value` for each of the tool's arguments. Text is not escaped, so it can be read and searched as it was. */
function inputText(input: Json): string {
  const spelled = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.entries(input)
    .map(([name, value]) => `${name}: ${spelled(value)}`)
    .join('\n');
}

/** The model is shown only the start of a long output, but the record or a saved file may hold more of it. */
function outputText(block: Json, result: Json, savedOutput: SavedOutputReader): string {
  const images = objects(block.content).flatMap(({ type }) => (type === 'image' ? '[an image]' : []));
  const shown = [...contentTexts(block.content), ...images].join('\n');
  const stdout = savedOutput(block, result)?.text ?? text(result.stdout);
  const printed = [stdout, text(result.stderr)].filter((stream) => stream !== null).join('\n');
  return stripVTControlCharacters(printed.length > shown.length ? printed : shown);
}
