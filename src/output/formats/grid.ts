// Sets cells side by side with cli-table3. They already fit their columns, so it only pads and aligns them.
import Table from 'cli-table3';

export const GAP = 2;

/** cli-table3 takes quadratic time in the number of rows, and worse in the height of a cell. */
const LINES_AT_ONCE = 10;
/**
 * For a log that is switched off, it cuts every cell to ten columns, which is very slow on wide characters. An ellipsis
 * of that width leaves it nothing to cut.
 */
const UNUSED_ELLIPSIS = '…'.repeat(10);
const BORDERS = [
  ['top', 'top-mid', 'top-left', 'top-right'],
  ['bottom', 'bottom-mid', 'bottom-left', 'bottom-right'],
  ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'],
].flat();
const NO_BORDERS = Object.fromEntries(BORDERS.map((name) => [name, '']));

interface GridColumn {
  width: number;
  align: 'left' | 'right';
}

/** The lines of each cell. */
type Row = string[][];

export function gridLines(columns: GridColumn[], rows: Row[]): string[] {
  const lines = rows.flatMap(lineByLine);
  const drawn: string[] = [];
  for (let start = 0; start < lines.length; start += LINES_AT_ONCE) {
    const table = new Table({
      chars: { ...NO_BORDERS, middle: ' '.repeat(GAP) },
      style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [], compact: true },
      truncate: UNUSED_ELLIPSIS,
      colWidths: columns.map(({ width }) => width),
      colAligns: columns.map(({ align }) => align),
    });
    table.push(...lines.slice(start, start + LINES_AT_ONCE));
    drawn.push(...table.toString().split('\n'));
  }
  return drawn.map((line) => line.trimEnd());
}

/** One row takes as many lines as its tallest cell. */
function lineByLine(row: Row): string[][] {
  const height = Math.max(1, ...row.map((cell) => cell.length));
  return Array.from({ length: height }, (_, index) => row.map((cell) => cell[index] ?? ''));
}
