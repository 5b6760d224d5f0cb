// Reads a call's records again, for the file contents that the database does not keep.
import { closeSync, openSync } from 'node:fs';
import { contentTexts, integer, type Json, object, objects, text, texts } from '../fields.js';
import { describeReadError, split } from '../files/read.js';
import { editedText, wholeText } from './file-texts.js';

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

/** A text of null means that the file did not exist; undefined, that the records do not say. */
export interface Recalled {
  before?: string | null;
  after?: string | null;
  replacements?: Replacement[];
  /** What the Read tool showed, if that was the whole file. */
  read?: string;
  diffs: { path: string; hunks?: Hunk[]; created: boolean; deleted: boolean }[];
}

/** The calls, among `wanted`, whose results are in the files. A file that is gone is passed over. */
export async function recall(files: Iterable<string>, wanted: Set<string>): Promise<Map<string, Recalled>> {
  const inputs = new Map<string, Json>();
  const results = new Map<string, { block: Json; result: Json }>();
  const record = (value: unknown) => {
    const outer = object(value);
    const spoken = outer.type === 'progress' ? object(object(outer.data).message) : outer;
    for (const block of objects(object(spoken.message).content)) {
      const id = text(block.type === 'tool_use' ? block.id : block.tool_use_id);
      if (!id || !wanted.has(id)) continue;
      if (block.type === 'tool_use') inputs.set(id, object(block.input));
      else if (spoken.toolUseResult || !results.has(id))
        results.set(id, { block, result: object(spoken.toolUseResult) });
    }
  };
  for (const path of new Set(files)) {
    let fd: number | undefined;
    try {
      fd = openSync(path, 'r');
      for await (const _ of split(path, fd, { record, problem() {} }, null));
    } catch (error) {
      describeReadError(error);
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }
  return new Map([...results].map(([id, { block, result }]) => [id, recalled(inputs.get(id) ?? {}, block, result)]));
}

function recalled(input: Json, block: Json, result: Json): Recalled {
  const { before, after } = editedText(result);
  const created = result.type === 'create' || contentTexts(block.content)[0]?.startsWith('File created successfully');
  // The user can change an edit before approving it, and then the input is not what was done.
  const asked = result.userModified === true ? {} : input;
  return {
    before: created ? null : (before ?? undefined),
    after: after ?? wholeText(asked.content) ?? undefined,
    replacements: replacementsOf(asked),
    read: wholeRead(object(result.file)),
    diffs: diffsOf(object(result.bashEditDiff)),
  };
}

function replacementsOf(input: Json): Replacement[] | undefined {
  const replacements: Replacement[] = [];
  for (const edit of input.edits ? objects(input.edits) : [input]) {
    const [old, fresh] = [wholeText(edit.old_string), wholeText(edit.new_string)];
    if (!old || fresh === null) return undefined;
    replacements.push({ old, fresh, all: edit.replace_all === true });
  }
  return replacements;
}

function wholeRead({ content, startLine, numLines, totalLines }: Json): string | undefined {
  const whole = wholeText(content);
  return whole !== null && startLine === 1 && numLines === totalLines && whole.split('\n').length === totalLines
    ? whole
    : undefined;
}

function diffsOf(diff: Json): Recalled['diffs'] {
  const files = new Map(objects(diff.files).map((file) => [file.filePath, file]));
  const [created, deleted] = [new Set(texts(diff.createdFiles)), new Set(texts(diff.deletedFiles))];
  return texts(diff.changedFiles).map((path) => {
    const hunks = objects(files.get(path)?.hunks);
    const sound = hunks.length > 0 && hunks.every(isHunk);
    return {
      path,
      hunks: sound ? (hunks as unknown as Hunk[]) : undefined,
      created: created.has(path),
      deleted: deleted.has(path),
    };
  });
}

/** A hunk whose lines do not add up was cut short. */
function isHunk({ oldStart, oldLines, newStart, newLines, lines }: Json): boolean {
  const on = (side: string) => texts(lines).filter((line) => line[0] === ' ' || line[0] === side).length;
  return (
    integer(oldStart) !== undefined && integer(newStart) !== undefined && on('-') === oldLines && on('+') === newLines
  );
}
