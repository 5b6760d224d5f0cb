// Picking from the lines of an output, within bounds, since what is picked stays in the archive.
import type { OutputClues } from '../../../effects/trace/clues.js';

export interface ClueReader {
  /** Words without which an output can hold none of its clues. Most output is done with after this one test. */
  sign: RegExp;
  /** `isPartial` says that some of the output is missing. */
  read(lines: string[], isPartial: boolean): OutputClues;
}

export const MAX_CLUES = 20;
export const MAX_FILES = 500;

export const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
export const few = <T>(items: T[]): T[] | undefined => some(items.slice(0, MAX_CLUES));

/** For each line that matches, the groups of the first pattern that it matches. */
export function matchesIn(lines: string[], patterns: RegExp[]): string[][] {
  const matches: string[][] = [];
  for (const line of lines) {
    const groups = patterns.find((pattern) => pattern.test(line))?.exec(line);
    if (groups) matches.push(groups.slice(1));
  }
  return matches;
}

export const namesIn = (lines: string[], patterns: RegExp[]): string[] =>
  matchesIn(lines, patterns).map(([name = '']) => name);
