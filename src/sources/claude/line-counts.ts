// How many lines a call added to a file and removed from it, as its records show.
import { diffArrays } from 'diff';
import { type Json, object, objects, text, texts } from '../records/fields.js';
import { editedText, wholeText } from './file-texts.js';

export type LineCounts = [added: number, removed: number];

/** Comparing texts takes time that grows with the square of their difference, so past this the counts are unknown. */
const MOST_LINES_THAT_DIFFER = 500;

const linesIn = (content: string): string[] => (content === '' ? [] : content.replace(/\n$/, '').split('\n'));

export const lineCountOf = (content: string): number => linesIn(content).length;

/** From the result of an edit tool. */
export function countsOfEdit(result: Json): LineCounts | undefined {
  const hunks = objects(result.structuredPatch);
  if (hunks.length > 0) return countsOfHunks(hunks);
  const { before, after } = editedText(result);
  if (after === null) return;
  if (result.type === 'create') return [lineCountOf(after), 0];
  return before === null ? undefined : countsBetween(before, after);
}

/** From what Edit was asked to do, for a result that does not repeat it. */
export function countsOfReplacement(input: Json): LineCounts | undefined {
  const [before, after] = [wholeText(input.old_string), wholeText(input.new_string)];
  return before === null || after === null || input.replace_all === true ? undefined : countsBetween(before, after);
}

/** By path, from Claude Code's diff of a command. A diff that covers other calls' work too gives none. */
export function countsOfCommand(result: Json): Record<string, LineCounts> | undefined {
  const { files, shared } = object(result.bashEditDiff);
  const counts = objects(shared ? [] : files).flatMap((file) => {
    const [path, hunks] = [text(file.filePath), objects(file.hunks)];
    return path && hunks.length > 0 ? [[path, countsOfHunks(hunks)] as const] : [];
  });
  return counts.length > 0 ? Object.fromEntries(counts) : undefined;
}

function countsOfHunks(hunks: Json[]): LineCounts {
  const lines = hunks.flatMap((hunk) => texts(hunk.lines));
  const marked = (mark: string) => lines.filter((line) => line.startsWith(mark)).length;
  return [marked('+'), marked('-')];
}

function countsBetween(before: string, after: string): LineCounts | undefined {
  const parts = diffArrays(linesIn(before), linesIn(after), { maxEditLength: MOST_LINES_THAT_DIFFER });
  if (!parts) return;
  const total = (side: 'added' | 'removed') => parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
  return [total('added'), total('removed')];
}
