// Follows the prompts of the running session in its transcript, to name a rewind's target and to notice a fork.
// It reads only what is new and keeps only the live branch. Reports do the thorough reading.
import { existsSync } from 'node:fs';
import type { Prompted } from '../../model/prompted.js';
import { marksRewinds } from '../../sources/claude/version.js';
import { contentTexts, integer, type Json, object, objects, text, time } from '../../sources/records/fields.js';
import { readTail } from '../store/files.js';
import type { HookState, LivePrompt } from '../store/state.js';

/** A resumed transcript can be huge, and a rewind reaches back only so far. */
const MAX_READ_BYTES = 16 * 1024 * 1024;
const PROMPTS_KEPT = 200;
const NOTIFICATION = /^<task-notification>/;
const NOT_A_PROMPT = /^(?:<(?:local-command|bash)-std(?:out|err)>|<teammate-message|\[Request interrupted)/;

export interface TranscriptFork {
  target: Prompted;
  /** When the conversation went on from there. */
  ts: string;
}

/** Brings `state.prompts` up to date, and returns the last rewind that the new records show. */
export function followTranscript(state: HookState): TranscriptFork | null {
  const records = newRecords(state);
  const byId = new Map(records.map((record) => [record.uuid, record]));
  const hasMark = records.some((record) => record.type === 'last-prompt' && record.explicit === true);
  let fork: TranscriptFork | null = null;
  for (const record of records) {
    const last = state.prompts.at(-1);
    const said = wordsOf(record);
    if (record.subtype === 'stop_hook_summary' && (integer(record.hookCount) ?? 0) > 1) state.hasStopHook = true;
    if (last && (record.type === 'assistant' || said?.startsWith('<bash-stdout>'))) last.isAnswered = true;
    const [promptId, ts] = [text(record.uuid), time(record.timestamp)];
    if (said === null || NOT_A_PROMPT.test(said) || !promptId || !ts) continue;
    if (state.prompts.some((prompt) => prompt.promptId === promptId)) continue;

    const isNotification = NOTIFICATION.test(said);
    const position = isNotification ? undefined : integer(object(record.turnPosition).promptIndex);
    // A rewind to the first prompt does not always fork, but the numbering starts again.
    const target =
      replacedPrompt(record, byId, state.prompts) ?? (hasMark && position === 1 ? firstOf(state) : undefined);
    if (target) {
      // Esc before any reply forks too, and so does a second terminal, which newer versions do not mark.
      const isMarked = hasMark || isNotification || !marksRewinds(text(record.version));
      if (target.isAnswered && isMarked) fork = { target: { promptId: target.promptId, ts: target.ts }, ts };
      dropFrom(state, target);
    }
    if (isNotification) continue;
    const isTyped = said.startsWith('<bash-input>');
    state.prompts.push({ promptId, ts, parent: text(record.parentUuid), position, isAnswered: false, isTyped });
  }
  state.prompts = state.prompts.slice(-PROMPTS_KEPT);
  return fork;
}

const firstOf = ({ prompts }: HookState) => prompts.findLast(({ position }) => position === 1);

/** Takes the prompt and all after it out of the conversation. */
export function dropFrom(state: HookState, target: LivePrompt): void {
  state.prompts.length = state.prompts.indexOf(target);
}

/** The live prompt that follows the same record as this one does, looking through notes and attachments. */
function replacedPrompt(start: Json, byId: Map<unknown, Json>, prompts: LivePrompt[]): LivePrompt | undefined {
  const visited = new Set<Json>();
  for (let record: Json | undefined = start; record && !visited.has(record); record = byId.get(record.parentUuid)) {
    const isPassing =
      record.type === 'attachment' || (record.type === 'system' && record.subtype !== 'compact_boundary');
    if (record !== start && !isPassing) return undefined;
    visited.add(record);
    const parent = text(record.parentUuid);
    const sibling = prompts.find((prompt) => prompt.parent === parent);
    if (sibling) return sibling;
  }
  return undefined;
}

/** Null unless the record is a message to the model in the main conversation. */
function wordsOf(record: Json): string | null {
  if (record.type !== 'user' || record.isMeta || record.isSidechain || record.isCompactSummary) return null;
  const { content } = object(record.message);
  return objects(content).some((block) => block.type === 'tool_result') ? null : (contentTexts(content)[0] ?? '');
}

function newRecords(state: HookState): Json[] {
  if (!state.transcript || !existsSync(state.transcript)) return [];
  const { bytes, start } = readTail(state.transcript, state.offset, MAX_READ_BYTES);
  const end = bytes.lastIndexOf('\n') + 1;
  state.offset = start + end;
  return parseLines(bytes.toString('utf8', 0, end));
}

function parseLines(lines: string): Json[] {
  return lines.split('\n').flatMap((line): Json[] => {
    try {
      return [object(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

const HISTORY_BYTES = 64 * 1024;

/** Whether the user typed `/rewind` in that session since then. Esc Esc opens the same menu and leaves no line. */
export function wasRewindTyped(historyFile: string, sessionId: string, since: string): boolean {
  if (!existsSync(historyFile)) return false;
  return parseLines(readTail(historyFile, 0, HISTORY_BYTES).bytes.toString()).some(
    (line) =>
      line.sessionId === sessionId &&
      /^\/(?:rewind|checkpoint|undo)\b/.test(text(line.display) ?? '') &&
      (time(line.timestamp) ?? '') >= since,
  );
}
