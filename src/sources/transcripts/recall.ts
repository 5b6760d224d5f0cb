// Reads calls' records again, for the file contents and the output that the database does not keep.
import { editedText, wholeText } from '../claude/file-texts.js';
import type { KeptFiles } from '../kept/places.js';
import {
  contentTexts,
  instant,
  integer,
  isObject,
  type Json,
  object,
  objects,
  text,
  texts,
  time,
} from '../records/fields.js';
import { readRecords } from './records.js';
import { type SavedOutput, type SavedOutputReader, savedOutputReader } from './saved-output.js';

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

export interface Replacement {
  old: string;
  fresh: string;
  all: boolean;
}

/** What Claude Code's diff of a shell call says of one file. It has hunks for the first few text files only. */
export interface DiffEntry {
  path: string;
  hunks: Hunk[] | null;
  created: boolean;
  deleted: boolean;
}

/** What an edit tool recorded. Its texts have CRLF turned into LF. */
export interface EditRecord {
  created: boolean;
  original: string | null;
  /** The whole new content, for a tool that replaces the file. */
  written: string | null;
  replacements: Replacement[] | null;
}

export interface CallRecord {
  edit: EditRecord;
  /** What the Read tool showed. */
  shown: { text: string; firstLine: number; totalLines: number; isWhole: boolean } | null;
  /** What a shell call printed; null if that was cut short. */
  output: string | null;
  /** What is left of an output that was cut short. */
  cutOutput: string | null;
  diff: { files: DiffEntry[]; mayBeFirst: boolean } | null;
}

/** The `git status` that Claude Code gave the model when a session began. */
export interface SessionStatus {
  at: string;
  summary: string;
}

/** Claude Code's note to the model that a file which it had read has changed. */
export interface ChangeNotice {
  at: string;
  path: string;
  /** The lines around the change, by their numbers. */
  lines: Map<number, string>;
  /** Of the whole file, in characters. Only newer versions give it. */
  length: number | undefined;
}

/** A file that the user attached with `@`, or that Claude Code read again after compacting. */
export interface AttachedFile {
  at: string;
  path: string;
  shown: NonNullable<CallRecord['shown']>;
}

interface Recalled {
  attached: AttachedFile[];
  calls: Map<string, CallRecord>;
  statuses: SessionStatus[];
  notices: ChangeNotice[];
}

/** Claude Code cuts output at 30,000 characters. */
const LONGEST_WHOLE_OUTPUT = 29_000;
/** After a longer pause, Claude Code may have been started again. */
const SAME_RUN_MS = 30 * 60_000;

/** Reads the records of the `wanted` calls. A file that is held nowhere is passed over. */
export async function recall(kept: KeptFiles, files: Iterable<string>, wanted: Set<string>): Promise<Recalled> {
  const collector = new Collector(wanted);
  for (const path of new Set(files)) {
    const savedOutput = savedOutputReader(kept, path);
    collector.startRun();
    await readRecords(kept, path, (record) => collector.add(record, savedOutput));
  }
  return collector.finish();
}

interface CallResult {
  block: Json;
  result: Json;
  saved: SavedOutput | null;
  mayBeFirst: boolean;
}

class Collector {
  private readonly inputs = new Map<string, Json>();
  private readonly results = new Map<string, CallResult>();
  private readonly statuses = new Map<string, SessionStatus>();
  private readonly notices: ChangeNotice[] = [];
  private readonly attached: AttachedFile[] = [];
  private lastDiffAt = -Infinity;

  constructor(private readonly wanted: Set<string>) {}

  startRun(): void {
    this.lastDiffAt = -Infinity;
  }

  add(outer: Json, savedOutput: SavedOutputReader): void {
    // Claude Code writes its running cost when it exits.
    if (outer.type === 'cost-state') this.startRun();
    const status = text(object(object(outer.attachment).context).gitStatus);
    const sessionId = text(outer.sessionId);
    const shownAt = time(outer.timestamp);
    // A later one, such as a subagent's, may only repeat the first.
    if (status && sessionId && shownAt && !outer.isSidechain && !this.statuses.has(sessionId))
      this.statuses.set(sessionId, { at: shownAt, summary: status });
    const notice = shownAt && noticeOf(object(outer.attachment), shownAt);
    if (notice) this.notices.push(notice);
    const attached = shownAt && attachedOf(object(outer.attachment), shownAt);
    if (attached) this.attached.push(attached);

    const record = outer.type === 'progress' ? object(object(outer.data).message) : outer;
    const result = object(record.toolUseResult);
    const at = instant(record.timestamp) ?? 0;
    const mayBeFirst = at - this.lastDiffAt > SAME_RUN_MS;
    if (isObject(result.bashEditDiff)) this.lastDiffAt = at;
    for (const block of objects(object(record.message).content)) {
      const id = text(block.type === 'tool_use' ? block.id : block.tool_use_id);
      if (!id || !this.wanted.has(id)) continue;
      if (block.type === 'tool_use') this.inputs.set(id, object(block.input));
      else if (record.toolUseResult || !this.results.has(id))
        this.results.set(id, { block, result, saved: savedOutput(block, result), mayBeFirst });
    }
  }

  finish(): Recalled {
    const calls = new Map<string, CallRecord>();
    for (const [id, { block, result, saved, mayBeFirst }] of this.results) {
      const diff = result.bashEditDiff;
      calls.set(id, {
        edit: editOf(this.inputs.get(id) ?? {}, block, result),
        shown: shownOf(object(result.file)),
        ...outputOf(block, result, saved),
        diff: isObject(diff) && !diff.skipped ? diffOf(diff, mayBeFirst) : null,
      });
    }
    return { calls, statuses: [...this.statuses.values()], notices: this.notices, attached: this.attached };
  }
}

function editOf(input: Json, block: Json, result: Json): EditRecord {
  // The user can change an edit before approving it, and then the input is not what was done.
  const asked = result.userModified === true ? {} : input;
  const saysCreated = contentTexts(block.content)[0]?.startsWith('File created successfully') === true;
  const isWrite = result.type === 'create' || result.type === 'update';
  return {
    created: result.type === 'create' || saysCreated,
    original: editedText(result).before,
    written: wholeText(isWrite ? result.content : (result.updated_file ?? asked.content)),
    replacements: replacementsOf(asked),
  };
}

function replacementsOf(input: Json): Replacement[] | null {
  const replacements: Replacement[] = [];
  for (const edit of input.edits ? objects(input.edits) : [input]) {
    const [old, fresh] = [wholeText(edit.old_string), wholeText(edit.new_string)];
    if (!old || fresh === null) return null;
    replacements.push({ old, fresh, all: edit.replace_all === true });
  }
  return replacements;
}

function shownOf(file: Json): CallRecord['shown'] {
  const [shown, firstLine, totalLines] = [wholeText(file.content), integer(file.startLine), integer(file.totalLines)];
  if (shown === null || firstLine === undefined || totalLines === undefined) return null;
  const isWhole = firstLine === 1 && file.numLines === totalLines && shown.split('\n').length === totalLines;
  return { text: shown, firstLine, totalLines, isWhole };
}

function attachedOf({ type, filename, content }: Json, at: string): AttachedFile | null {
  const [path, shown] = type === 'file' ? [text(filename), shownOf(object(object(content).file))] : [];
  return path && shown ? { at, path, shown } : null;
}

function noticeOf({ type, filename, snippet, rereadEntry }: Json, at: string): ChangeNotice | null {
  const [path, shown] = [text(filename), wholeText(snippet)];
  if (type !== 'edited_text_file' || !path || !shown || shown.includes('truncated]')) return null;
  const numbered = [...shown.matchAll(/^ *(\d+)[\t→](.*)$/gm)];
  const lines = new Map(numbered.map(([, number, line = '']) => [Number(number), line]));
  return { at, path, lines, length: integer(object(rereadEntry).contentLength) };
}

function outputOf(block: Json, result: Json, saved: SavedOutput | null): Pick<CallRecord, 'output' | 'cutOutput'> {
  // Trimmed as Claude Code trims the output in a record.
  if (saved?.isWhole) return { output: saved.text.replace(/^\s*\n/, '').trimEnd(), cutOutput: null };
  // A subagent's result may hold only what the model was shown.
  const output = typeof result.stdout === 'string' ? result.stdout : contentTexts(block.content).join('\n');
  const isCut =
    result.persistedOutputPath != null ||
    output.length > LONGEST_WHOLE_OUTPUT ||
    /^<persisted-output>| truncated\] \.\.\./m.test(output);
  return isCut ? { output: null, cutOutput: output } : { output, cutOutput: null };
}

function diffOf(diff: Json, isFirstOfRun: boolean): CallRecord['diff'] {
  const hunksByPath = new Map(objects(diff.files).map((file) => [file.filePath, objects(file.hunks)]));
  const [created, deleted] = [new Set(texts(diff.createdFiles)), new Set(texts(diff.deletedFiles))];
  const files = texts(diff.changedFiles).map((path) => {
    const hunks = hunksByPath.get(path);
    const isSound = hunks !== undefined && hunks.length > 0 && hunks.every(isHunk);
    return {
      path,
      hunks: isSound ? (hunks as unknown as Hunk[]) : null,
      created: created.has(path),
      deleted: deleted.has(path),
    };
  });
  // A first diff is made by git, which numbers an empty side from 0. Later ones number it from 1.
  const isFromGit = files.some(({ hunks }) => hunks?.some((hunk) => hunk.oldStart === 0 || hunk.newStart === 0));
  return { files, mayBeFirst: isFirstOfRun || isFromGit };
}

/** A hunk whose lines do not add up was cut short. */
function isHunk({ oldStart, oldLines, newStart, newLines, lines }: Json): boolean {
  const isPlaced = integer(oldStart) !== undefined && integer(newStart) !== undefined;
  const linesOn = (side: string) => texts(lines).filter((line) => line[0] === ' ' || line[0] === side).length;
  const isAllText = Array.isArray(lines) && texts(lines).length === lines.length;
  return isPlaced && isAllText && linesOn('-') === oldLines && linesOn('+') === newLines;
}
