// Tool calls, and commands that the user ran with `!`.

import type { Entry, Message } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { BadRecord, detailJson, integer, type Json, object, text } from '../records/fields.js';
import { idOfCall } from './call-ids.js';
import { countsOfReplacement, type LineCounts } from './line-counts.js';
import { messageIdOf } from './responses.js';
import { AGENT_TOOLS, EDIT_TOOLS, SHELL_TOOLS, USER_SHELL } from './tools.js';

export interface CallFact {
  callId: string;
  record: number;
  messageId: string | null;
  agent: string | null;
  ts: string;
  tool: string;
  command: string | null;
  /** The file of Read or of an edit tool. */
  path: string | null;
  /** For other tools, what the call is about: a URL, a pattern, a skill, a type of agent or a background task. */
  subject: string | null;
  description: string | null;
  /** A `CallDetail` as JSON. */
  detail: string | null;
  nested: number;
  line: number;
}

export interface CallDetail {
  background?: true;
  offset?: number;
  limit?: number;
  /** What Write put in a script, which a later call may run. */
  script?: string;
  /** What a subagent's Edit was to change, since its result may not say. */
  lineCounts?: LineCounts;
  /** The type of subagent that the call spawned. */
  agentType?: string;
  /** What an MCP tool was given under names that suggest a path. */
  paths?: string[];
  /** One of those names says that the tool is to save a file there. */
  saves?: true;
}

const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?js|sed|patch|diff|ps1)$/;
const MAX_SCRIPT_LENGTH = 64 * 1024;
const MAX_LABEL_LENGTH = 500;
const MAX_PATHS = 20;
const MAX_INPUT_DEPTH = 4;
const PATH_NAME = /path|file|dir|folder|dest|target|output|^(?:cwd|uri)$/i;
const SAVING_NAME = /(?:save|out|dest)\w*(?:path|file|dir)/i;
/** The inputs of an MCP tool that say what it works on, as opposed to what it writes there. */
const NAMES_A_TARGET =
  /(?:^|_)(?:ids?|name|number|path|url|uri|ref|slug|title|owner|repo|repository|project|branch|channel|table|database|collection|bucket|namespace|issue|issue_?key|element|selector|to)$/;
const MAX_TARGETS = 4;
const MAX_TARGET_LENGTH = 200;
/** The first of these inputs that a call has is its subject. */
const SUBJECTS = [
  'url',
  'pattern',
  'query',
  'sql',
  'skill',
  'subagent_type',
  'task_id',
  'shell_id',
  'bash_id',
  'file_path',
  'path',
  'name',
];

export const calls: FactKind<CallFact> = {
  table: 'fact_calls',
  version: 4,
  columns: {
    callId: 'key',
    record: 'preferred',
    messageId: 'preferred',
    agent: 'preferred',
    ts: 'preferred',
    tool: 'preferred',
    command: 'preferred',
    path: 'preferred',
    subject: 'preferred',
    description: 'preferred',
    detail: 'preferred',
    nested: 'preferred',
    line: 'preferred',
  },
  hasId: true,
  hasSource: true,
  // The original wins over a copy that is nested, or that a subagent replayed.
  preference: (row) => [`${row}.nested`, `${row}.agent IS NOT NULL`, `${row}.ts`],
  order: ['ts', 'line', 'callId'],
  text: ['command', 'path', 'subject', 'description', 'detail'],
  knownBy: [['callId']],
  decode(entry, facts) {
    const { message, uuid } = entry;
    if (message?.role === 'assistant') {
      for (const block of message.blocks) if (block.type === 'tool_use') facts.push(toolCall(block, entry, message));
    } else if (message?.userText?.kind === 'shell' && !message.agent && uuid) {
      facts.push(userCommand(uuid, message.userText.words, entry, message));
    }
  },
};

function userCommand(callId: string, command: string, { line }: Entry, { link, ts }: Message): CallFact {
  return {
    callId,
    record: link,
    messageId: null,
    agent: null,
    ts,
    tool: USER_SHELL,
    command,
    path: null,
    subject: null,
    description: null,
    detail: null,
    nested: 0,
    line,
  };
}

function toolCall(block: Json, entry: Entry, message: Message): CallFact {
  const id = text(block.id);
  const tool = text(block.name);
  if (!id || !tool) throw new BadRecord('a tool call has no id or no name');
  const input = object(block.input);
  const command = SHELL_TOOLS.has(tool) ? text(input.command) : null;
  const path = tool === 'Read' || EDIT_TOOLS.has(tool) ? text(input.file_path ?? input.notebook_path) : null;
  return {
    callId: idOfCall(id, entry),
    record: message.link,
    messageId: messageIdOf(entry, message),
    agent: message.agent,
    ts: message.ts,
    tool,
    command,
    path,
    subject: command === null && path === null ? subjectOf(tool, input) : null,
    description: label(input.description),
    detail: detailJson(detailOf(tool, path, input, message)),
    nested: message.nested,
    line: entry.line,
  };
}

const label = (value: unknown): string | null => text(value)?.slice(0, MAX_LABEL_LENGTH) ?? null;

function subjectOf(tool: string, input: Json): string | null {
  // Older versions name a skill under `command`.
  if (tool === 'Skill' || tool === 'SlashCommand') return label(input.skill ?? input.command);
  const name = SUBJECTS.find((each) => text(input[each]));
  if (name !== undefined) return label(input[name]);
  return tool.startsWith('mcp__') ? label(targetsIn(input).join(' ')) || null : null;
}

/** As in `owner=ann repo=shop issue_number=12`. */
function targetsIn(input: Json): string[] {
  const snakeCase = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase();
  const isShort = (value: unknown) =>
    typeof value === 'number' || (typeof value === 'string' && value !== '' && value.length <= MAX_TARGET_LENGTH);
  return Object.entries(input)
    .filter(([name, value]) => NAMES_A_TARGET.test(snakeCase(name)) && isShort(value))
    .slice(0, MAX_TARGETS)
    .map(([name, value]) => `${name}=${value}`);
}

function detailOf(tool: string, path: string | null, input: Json, { agent }: Message): CallDetail {
  if (tool === 'Edit' && agent) return { lineCounts: countsOfReplacement(input) };
  if (tool === 'Read') return { offset: integer(input.offset), limit: integer(input.limit) };
  if (AGENT_TOOLS.has(tool)) return { agentType: text(input.subagent_type) ?? undefined };
  if (tool.startsWith('mcp__')) return pathsIn(input);
  if (tool === 'Write') {
    const content = text(input.content) ?? '';
    const isScript = SCRIPT_NAME.test(path ?? '') || content.startsWith('#!');
    return isScript && content.length <= MAX_SCRIPT_LENGTH ? { script: content } : {};
  }
  return input.run_in_background === true ? { background: true } : {};
}

/** Each text in the input with the name that it stands under. A batch of edits keeps its paths in a list of objects. */
function namedTexts(name: string, value: unknown, depth = 0): { name: string; value: string }[] {
  if (typeof value === 'string') return [{ name, value }];
  if (depth === MAX_INPUT_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => namedTexts(name, item, depth + 1));
  return Object.entries(object(value)).flatMap(([key, item]) => namedTexts(key, item, depth + 1));
}

function pathsIn(input: Json): CallDetail {
  const found = namedTexts('', input).filter(
    ({ name, value }) =>
      PATH_NAME.test(name) && value !== '' && value.length <= MAX_LABEL_LENGTH && !value.includes('\n'),
  );
  if (found.length === 0) return {};
  const paths = found.slice(0, MAX_PATHS).map(({ value }) => value);
  return found.some(({ name }) => SAVING_NAME.test(name)) ? { paths, saves: true } : { paths };
}
