// Picking from the lines of an output, within bounds, since what is picked stays in the archive.

export const MAX_CLUES = 20;
export const MAX_FILES = 500;

export const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
export const few = <T>(items: T[]): T[] | undefined => some(items.slice(0, MAX_CLUES));

/** For each line that matches, the groups of the first pattern that it matches. */
export function matchesIn(lines: string[], patterns: RegExp[]): string[][] {
  return lines.flatMap((line) => {
    const groups = patterns.find((pattern) => pattern.test(line))?.exec(line);
    return groups ? [groups.slice(1)] : [];
  });
}

export const namesIn = (lines: string[], patterns: RegExp[]): string[] =>
  matchesIn(lines, patterns).map(([name = '']) => name);
