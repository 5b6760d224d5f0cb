// Picks from a shell call's output the few lines that say what the command did. The output itself is never stored.
import { stripVTControlCharacters } from 'node:util';
import type { OutputClues } from '../../effects/trace/clues.js';
import { complainers } from './output-clues/complaints.js';
import { formatters } from './output-clues/formatters.js';
import { git } from './output-clues/git.js';
import { packages } from './output-clues/packages.js';
import { python } from './output-clues/python.js';
import { rsync } from './output-clues/rsync.js';
import { services } from './output-clues/services.js';
import { shell } from './output-clues/shell.js';

const READERS = [shell, python, git, packages, formatters, rsync, complainers, services];

/** Of a longer output, only this much of each end is searched. */
const END_LENGTH = 1 << 15;
const MAX_LINE_LENGTH = 500;

/** Undefined when the output holds no clue. */
export function outputClues(output: string): OutputClues | undefined {
  const isCut = output.length > 2 * END_LENGTH;
  const ends = isCut ? `${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}` : output;
  const text = ends.includes('\x1b') ? stripVTControlCharacters(ends) : ends;
  const readers = READERS.filter(({ sign }) => sign.test(text));
  if (readers.length === 0) return;
  // A line that shows progress ends in a lone carriage return.
  const lines = text.split(/\r\n?|\n/).filter((line) => line.length <= MAX_LINE_LENGTH);
  const isPartial = isCut || /(?:lines|characters) truncated|<persisted-output>/.test(text);
  const found = readers
    .flatMap(({ read }) => Object.entries(read(lines, isPartial)))
    .filter(([, clue]) => clue !== undefined);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
