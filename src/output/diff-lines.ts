/** `place` is a line that says which file or which lines follow. */
export type DiffRole = 'added' | 'removed' | 'place' | 'unchanged';

/** The lines of a unified diff, each with what it stands for. */
export function diffLines(diff: string): { line: string; role: DiffRole }[] {
  const lines = diff.split('\n');
  const startsFileNames = (index: number) =>
    lines[index]?.startsWith('--- ') && lines[index + 1]?.startsWith('+++ ') && lines[index + 2]?.startsWith('@@');
  const roleOf = (line: string, index: number): DiffRole => {
    if (startsFileNames(index) || startsFileNames(index - 1)) return 'place';
    if (line.startsWith('+')) return 'added';
    if (line.startsWith('-')) return 'removed';
    return line.startsWith(' ') ? 'unchanged' : 'place';
  };
  return lines.map((line, index) => ({ line, role: roleOf(line, index) }));
}
