// Picks from a shell call's output the few lines that say what the command did. The output itself is never stored.
import { stripVTControlCharacters } from 'node:util';
import type { OutputClues } from '../../effects/clues.js';
import { formattedFiles } from './output-clues/formatters.js';
import { gitClues } from './output-clues/git.js';
import { some } from './output-clues/lines.js';
import { packageClues } from './output-clues/packages.js';
import { pythonErrors } from './output-clues/python.js';
import { shellErrors } from './output-clues/shell.js';

/** Of a longer output, only this much of each end is searched. */
const END_LENGTH = 1 << 15;
const MAX_LINE_LENGTH = 500;
/** Most output holds none of these words, and is done with after this one test. */
const WORTH_READING =
  /o such file|ermission denied|ot a directory|Read-only|not found|can't cd|File "|^\[|to commit|up.to.date|^(?:Already|Automatic|Updated|Successfully|No |error:|fatal:|merge:|There is no|Fast-forward|Merge made|CONFLICT|reformatted|Fixing|Removing)|\dms|unchanged|No fixes|checks passed|^[>$] |Fixed \d| fixed, | reformatted|inspected|Passed$|were modified|napshot|Locking|ockfile|no changes/m;

/** Undefined when the output holds no clue. */
export function outputClues(output: string): OutputClues | undefined {
  const isCut = output.length > 2 * END_LENGTH;
  const ends = isCut ? `${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}` : output;
  const text = ends.includes('\x1b') ? stripVTControlCharacters(ends) : ends;
  if (!WORTH_READING.test(text)) return;
  // A line that shows progress ends in a lone carriage return.
  const lines = text.split(/\r\n?|\n/).filter((line) => line.length <= MAX_LINE_LENGTH);
  const isPartial = isCut || /(?:lines|characters) truncated|<persisted-output>/.test(text);
  const clues: OutputClues = {
    ...shellErrors(lines),
    ...pythonErrors(lines),
    ...gitClues(lines),
    ...packageClues(lines),
    formatted: some(formattedFiles(lines, isPartial)),
  };
  const found = Object.entries(clues).filter(([, clue]) => clue !== undefined);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
