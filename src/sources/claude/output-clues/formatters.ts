// The files that formatters say they rewrote.
import type { Formatter, OutputClues } from '../../../effects/trace/clues.js';
import { type ClueReader, MAX_FILES, matchesIn, some } from './lines.js';

interface FormatterLines {
  formatter: Formatter;
  /** Names a file that it rewrote. */
  file?: RegExp;
  /** Is there even if it rewrote none. */
  none?: RegExp;
  /** Says that it rewrote files, without naming them. */
  others?: RegExp;
}

const FORMATTERS: FormatterLines[] = [
  { formatter: 'prettier', file: /^(\S+\.\w+) \d+ms$/, none: /^\S+\.\w+ \d+ms \(unchanged\)$/ },
  {
    formatter: 'biome',
    none: /^(?:Checked|Formatted) \d+ files? in \S+\. No fixes applied\.$/,
    others: /^(?:Checked|Formatted) \d+ files? in \S+\. Fixed \d+ files?\.$/,
  },
  { formatter: 'black', file: /^reformatted (.+)$/, none: /^\d+ files? left unchanged\.$/ },
  { formatter: 'isort', file: /^Fixing (.+\.pyi?)$/ },
  {
    formatter: 'ruff format',
    none: /^\d+ files? left unchanged$/,
    others: /^\d+ files? reformatted(?:, \d+ files? left unchanged)?$/,
  },
  { formatter: 'ruff check', none: /^All checks passed!$/, others: /^Found \d+ errors? \(\d+ fixed, / },
  {
    formatter: 'rubocop',
    none: /^\d+ files? inspected, no offenses detected$/,
    others: /^\d+ files? inspected, .* \d+ offenses? corrected/,
  },
  { formatter: 'pre-commit', none: /\.{3}Passed$/, others: /^- files were modified by this hook$/ },
];

function formattedFiles(lines: string[], isCut: boolean): NonNullable<OutputClues['formatted']> {
  return FORMATTERS.flatMap(({ formatter, file, none, others }) => {
    const written = matchesIn(lines, file ? [file] : []).flat();
    if (lines.some((line) => others?.test(line))) return { formatter, written, isComplete: false, hasOthers: true };
    if (written.length === 0 && !lines.some((line) => none?.test(line))) return [];
    // A timed line that is not understood may name a file with a space in it.
    const isUnclear = formatter === 'prettier' && lines.some((line) => / .* \d+ms$/.test(line));
    const isComplete = !isCut && !isUnclear && written.length <= MAX_FILES;
    return { formatter, written: written.slice(0, MAX_FILES), isComplete };
  });
}

export const formatters: ClueReader = {
  sign: /\dms|unchanged|No fixes|checks passed|Fixed \d| fixed, |reformatted|Fixing|inspected|Passed|were modified/,
  read: (lines, isPartial) => ({ formatted: some(formattedFiles(lines, isPartial)) }),
};
