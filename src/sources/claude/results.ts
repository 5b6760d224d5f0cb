// How each call ended. What a tool printed is not kept, apart from the start of an error.

import type { OutputClues } from '../../effects/trace/clues.js';
import { digest } from '../files/digest.js';
import type { Entry, Message } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import {
  BadRecord,
  contentTexts,
  detailJson,
  integer,
  isObject,
  type Json,
  object,
  text,
  texts,
} from '../records/fields.js';
import { idOfAnsweredCall } from './call-ids.js';
import { type CheckLines, checkLines } from './check-lines.js';
import { editedText } from './file-texts.js';
import { countsOfCommand, countsOfEdit, type LineCounts } from './line-counts.js';
import { outputClues } from './output-clues.js';

export type Ending =
  | 'ok'
  | 'failed'
  | 'not-run'
  | 'interrupted'
  | 'timed-out'
  | 'background'
  | 'rejected' // refused at the dialog or stopped with Esc: this version of Claude Code does not say which
  | 'detached'; // in the background: timed out, unless the call asked for that

export interface ResultFact {
  callId: string;
  ts: string;
  cwd: string | null;
  /** Every error is stored as `failed`. The analysis tells from `error` which of them were refusals or interruptions. */
  ending: Ending;
  /** A `ResultError` as JSON. Format 1 kept none, and stored its own judgement in `ending`. */
  error: string | null;
  /** The size of the text that the model got. Format 1 did not keep it. */
  bytes: number | null;
  /** A `ResultDetail` as JSON. */
  detail: string | null;
  nested: number;
  line: number;
}

export interface ResultError {
  /** Its start. Of a command that exited, only the code and any notice of why it was stopped. */
  text: string;
  version?: string;
  /** What newer versions of Claude Code say about a refusal. */
  denialKind?: string;
  deniedBeforeRun?: true;
  stoppedDuringRun?: true;
}

export interface ResultDetail {
  agent?: string;
  /** What the subagent says that it used. */
  agentTokens?: number;
  /** How many searches a WebSearch call made. */
  searches?: number;
  /** The background task or workflow that the call started. */
  task?: string;
  /** The state of the background task that the call asked about. */
  taskStatus?: string;
  /** The first line, the number of lines read, and the number in the file. */
  lines?: [number, number, number];
  /** An edit tool left the file as it was. */
  staged?: true;
  /** Write made the file (true) or replaced it (false). */
  made?: boolean;
  digestBefore?: string;
  digestAfter?: string;
  /** Of an edit tool's file. */
  lineCounts?: LineCounts;
  /** Of the files that Claude Code's diff of a command shows. */
  lineCountsByPath?: Record<string, LineCounts>;
  diff?: { changed: string[]; created: string[]; deleted: string[]; shared: boolean };
  /** The worktree that the call deleted. */
  removed?: string;
  /** Files read earlier that Claude Code saw the command change. */
  stale?: string[];
  /** What a command's output says about what it did. */
  clues?: OutputClues;
  checkLines?: CheckLines;
}

const ERROR_LENGTH = 300;
const EXITED = /^Exit code \d+(?:\s+(?:Command timed out|\[Request interrupted))?/;
const STALE_HINT = /previously read: (.*?)(?:,? and \d+ more)?\. Call Read/s;

export const results: FactKind<ResultFact> = {
  table: 'fact_results',
  version: 8,
  columns: {
    callId: 'key',
    ts: 'preferred',
    cwd: 'preferred',
    ending: 'preferred',
    error: 'preferred',
    bytes: 'preferred',
    detail: 'preferred',
    nested: 'preferred',
    line: 'preferred',
  },
  hasSource: true,
  preference: (row) => [`${row}.nested`, `${row}.detail IS NULL`, `${row}.ts`],
  order: ['callId'],
  text: ['error', 'detail'],
  knownBy: [['callId']],
  decode(entry, facts) {
    const { record, line, message } = entry;
    if (message?.role !== 'user') return;
    for (const block of message.blocks) if (block.type === 'tool_result') facts.push(resultOf(block, entry, message));

    const command = text(record.parentUuid);
    if (message.userText?.kind === 'shell-output' && !message.agent && command) {
      const { ts, cwd } = message;
      const bytes = Buffer.byteLength(message.userText.words);
      facts.push({ callId: command, ts, cwd, ending: 'ok', error: null, bytes, detail: null, nested: 0, line });
    }
  },
};

function resultOf(block: Json, entry: Entry, message: Message): ResultFact {
  const id = text(block.tool_use_id);
  if (!id) throw new BadRecord('a tool result names no call');
  const result = object(message.record.toolUseResult);
  const output = contentTexts(block.content).join('\n');
  const isError = block.is_error === true;
  // A result does not name its tool. A subagent's may lack the part that would show it.
  const mayBeShell =
    isError || 'stdout' in result || (message.record.toolUseResult == null && block.is_error === false);
  return {
    callId: idOfAnsweredCall(id, entry),
    ts: message.ts,
    cwd: message.cwd,
    ending: isError ? 'failed' : endingOf(result),
    error: isError ? JSON.stringify(errorOf(output, message)) : null,
    bytes: Buffer.byteLength(output),
    detail: detailJson({
      ...detailOf(result),
      ...(mayBeShell && { clues: outputClues(output), checkLines: checkLines(output) }),
    }),
    nested: message.nested,
    line: entry.line,
  };
}

function endingOf(result: Json): Ending {
  if (result.timedOutAfterMs != null) return 'timed-out';
  if (result.backgroundedByUser === true) return 'background';
  if (result.backgroundTaskId != null) return 'detached';
  return result.interrupted === true ? 'interrupted' : 'ok';
}

function errorOf(output: string, { record, version }: Message): ResultError {
  const start = output.slice(0, ERROR_LENGTH);
  const error: ResultError = { text: EXITED.exec(start)?.[0] ?? start };
  if (version) error.version = version;
  if (record.toolDenialKind) error.denialKind = String(record.toolDenialKind);
  if (record.toolDenialBeforeRun) error.deniedBeforeRun = true;
  if (record.toolCallEnded === 'stopped_during_run') error.stoppedDuringRun = true;
  return error;
}

function detailOf(result: Json): ResultDetail {
  const detail: ResultDetail = {};
  const agent = text(result.agentId);
  if (agent) detail.agent = agent;
  if (result.totalTokens != null) detail.agentTokens = integer(result.totalTokens);
  if (result.searchCount != null) detail.searches = integer(result.searchCount);
  const task = text(result.backgroundTaskId) ?? (result.runId == null ? null : text(result.taskId));
  if (task) detail.task = task;
  const taskStatus = text(result.shellId == null ? object(result.task).status : result.status);
  if (taskStatus) detail.taskStatus = taskStatus;
  if (result.staged === true) detail.staged = true;
  if (isObject(result.file)) {
    const lines = [result.file.startLine, result.file.numLines, result.file.totalLines].map(integer);
    if (!lines.includes(undefined)) detail.lines = lines as [number, number, number];
  }
  if (result.filePath != null) {
    if (result.type === 'create' || result.type === 'update') detail.made = result.type === 'create';
    const { before, after } = editedText(result);
    if (before !== null) detail.digestBefore = digest(before);
    if (after !== null) detail.digestAfter = digest(after);
    detail.lineCounts = countsOfEdit(result);
  }
  if (result.action === 'remove' && result.removed !== false) detail.removed = text(result.worktreePath) ?? undefined;
  if (isObject(result.bashEditDiff) && !result.bashEditDiff.skipped) {
    const { changedFiles, createdFiles, deletedFiles, shared } = result.bashEditDiff;
    const [changed, created, deleted] = [texts(changedFiles), texts(createdFiles), texts(deletedFiles)];
    detail.diff = { changed, created, deleted, shared: Boolean(shared) };
    detail.lineCountsByPath = countsOfCommand(result);
  }
  const stale = STALE_HINT.exec(text(result.staleReadFileStateHint) ?? '')?.[1];
  if (stale) detail.stale = stale.split(', ');
  return detail;
}
