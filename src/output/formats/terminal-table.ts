// Fits a table's columns to the terminal.
import { cellText, isNumeric, oneLine, printable } from '../cells.js';
import type { Cell, Column, ColumnKind, Table } from '../page.js';
import { cut, widthOf, wrap } from '../width.js';
import { GAP, gridLines } from './grid.js';

export type Paint = (text: string, style: string) => string;

const BAR_WIDTH = 20;
const INDENT = '  ';
/** Beyond this, the eye loses the line between a short cell and the next. */
const WIDEST_FILLED = 100;
/** How far a column may shrink: to `comfortable` at first, and to `least` once the optional columns are gone. */
const NARROWEST: Partial<Record<ColumnKind, Record<Squeeze, number>>> = {
  text: { comfortable: 24, least: 14 },
  line: { comfortable: 20, least: 12 },
  path: { comfortable: 20, least: 12 },
  bar: { comfortable: 10, least: 5 },
};

const COMFORTABLE_FOR_MAIN = 34;

type Squeeze = 'comfortable' | 'least';

interface Sized extends Column {
  cells: Cell[];
  texts: string[];
  width: number;
}

/** Null when the columns cannot fit without cutting a number or an id. */
export function tableLines(table: Table, width: number, paint: Paint): string[] | null {
  const columns = table.title === undefined ? layOut(table, width) : filling(table, width - INDENT.length);
  if (!columns) return null;
  const grid = columns.map(({ kind, width }) => ({ width, align: isNumeric(kind) ? 'right' : 'left' }) as const);
  const rows = table.rows.map((_, row) => columns.map((column) => cellLines(column, row, paint)));
  if (table.title !== undefined) {
    const title = paint(cut(oneLine(table.title), width, 'end'), 'header');
    return [title, ...gridLines(grid, rows).map((line) => INDENT + line)];
  }
  const header = columns.map(({ title, width }) => wrap(title, width).map((line) => paint(line, 'header')));
  const rule = columns.map(({ title, width }) => [title && paint('─'.repeat(width), 'rule')]);
  return gridLines(grid, [header, rule, ...rows]);
}

/** Tables that end at the same edge read as one list. */
function filling(table: Table, width: number): Sized[] | null {
  const columns = layOut({ ...table, columns: table.columns.map((column) => ({ ...column, title: '' })) }, width);
  const flexible = columns?.find(({ kind }) => kind in NARROWEST);
  if (columns && flexible) flexible.width += Math.max(0, Math.min(width, WIDEST_FILLED) - totalWidth(columns));
  return columns;
}

const totalWidth = (columns: Sized[]): number => columns.reduce((sum, column) => sum + column.width + GAP, -GAP);

function cellLines({ kind, cells, texts, width }: Sized, row: number, paint: Paint): string[] {
  const text = texts[row] as string;
  if (kind === 'bar') return [bar(Number(cells[row] ?? 0), width)];
  if (kind === 'verdict') return [paint(text, text)];
  if (kind === 'line' || kind === 'path') return [cut(text, width, kind === 'line' ? 'end' : 'start')];
  return kind === 'text' ? wrap(text, width) : [text];
}

function bar(share: number, width: number): string {
  const filled = Math.min(width, Math.max(Number(share > 0), Math.round(share * width)));
  return '█'.repeat(filled) + '·'.repeat(width - filled);
}

function size(column: Column, cells: Cell[], form: 'short' | 'shortest'): Sized {
  const clean = column.kind === 'text' ? printable : oneLine;
  const texts = cells.map((cell) =>
    cell === null && isNumeric(column.kind) ? '-' : clean(cellText(cell, column.kind, form)),
  );
  const title = oneLine(column.title);
  // A title over numbers may take two lines, so that it does not widen the column.
  let width = Math.max(1, ...(isNumeric(column.kind) ? title.split(' ') : [title]).map(widthOf));
  for (const text of texts) for (const line of text.split('\n')) width = Math.max(width, widthOf(line.slice(0, 1000)));
  return { ...column, title, cells, texts, width: column.kind === 'bar' ? BAR_WIDTH : width };
}

function layOut(table: Table, width: number): Sized[] | null {
  const sized = table.columns.map((column, index) =>
    size(
      column,
      table.rows.map((row) => row[index] ?? null),
      'short',
    ),
  );
  const roomy = shrink(sized, width, 'comfortable');
  if (roomy) return roomy;
  let columns = sized.map((column) => (column.kind === 'count' ? size(column, column.cells, 'shortest') : column));
  for (;;) {
    const fitted = shrink(columns, width, 'comfortable');
    const optional = columns.findLast((column) => column.optional);
    if (fitted || !optional) return fitted ?? shrink(columns, width, 'least');
    columns = columns.filter((column) => column !== optional);
  }
}

function narrowestOf({ kind, main }: Column, squeeze: Squeeze): number {
  return main && squeeze === 'comfortable' ? COMFORTABLE_FOR_MAIN : (NARROWEST[kind]?.[squeeze] ?? Infinity);
}

/** The main column keeps twice the width of the others. */
const weighedWidth = ({ width, main }: Sized): number => (main ? width / 2 : width);

/** Takes from the widest of the columns that can give. */
function shrink(columns: Sized[], width: number, squeeze: Squeeze): Sized[] | null {
  const fitted = columns.map((column) => ({ ...column }));
  let excess = totalWidth(fitted) - width;
  for (; excess > 0; excess--) {
    const flexible = fitted.filter((column) => column.width > narrowestOf(column, squeeze));
    if (flexible.length === 0) return null;
    flexible.reduce((a, b) => (weighedWidth(b) > weighedWidth(a) ? b : a)).width--;
  }
  return fitted;
}
