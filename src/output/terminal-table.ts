import { cellText, isNumeric, oneLine, printable } from './cells.js';
import type { Cell, Column, ColumnKind, Table } from './page.js';
import { cut, widthOf, wrap } from './width.js';

export type Paint = (text: string, style: string) => string;

const GAP = 2;
const BAR_WIDTH = 20;
/** How far a column may shrink: to `comfortable` at first, and to `least` once the optional columns are gone. */
const NARROWEST: Partial<Record<ColumnKind, Record<Squeeze, number>>> = {
  text: { comfortable: 24, least: 14 },
  line: { comfortable: 20, least: 12 },
  path: { comfortable: 20, least: 12 },
  bar: { comfortable: 10, least: 5 },
};

type Squeeze = 'comfortable' | 'least';

interface Sized extends Column {
  cells: Cell[];
  texts: string[];
  width: number;
}

/** Null when the columns cannot fit without cutting a number or an id. */
export function tableLines(table: Table, width: number, paint: Paint): string[] | null {
  const columns = layOut(table, width);
  if (!columns) return null;
  const header = columns.map((column) => ({ column, lines: wrap(column.title, column.width), style: 'header' }));
  const rule = columns.map((column) => {
    return { column, lines: [(column.title ? '─' : ' ').repeat(column.width)], style: 'rule' };
  });
  const rows = table.rows.map((_, row) => columns.map((column) => draw(column, row)));
  return [header, rule, ...rows].flatMap((cells) => sideBySide(cells, paint));
}

interface Drawn {
  column: Sized;
  lines: string[];
  style?: string;
}

function draw(column: Sized, row: number): Drawn {
  const { kind, cells, texts, width } = column;
  const text = texts[row] as string;
  if (kind === 'bar') return { column, lines: [bar(Number(cells[row] ?? 0), width)] };
  if (kind === 'verdict') return { column, lines: [text], style: text };
  if (kind === 'line' || kind === 'path')
    return { column, lines: [cut(text, width, kind === 'line' ? 'end' : 'start')] };
  return { column, lines: kind === 'text' ? wrap(text, width) : [text] };
}

/** One row takes as many lines as its tallest cell. */
function sideBySide(cells: Drawn[], paint: Paint): string[] {
  const height = Math.max(1, ...cells.map(({ lines }) => lines.length));
  return Array.from({ length: height }, (_, index) => {
    const padded = cells.map(({ column, lines, style }) => {
      const text = lines[index] ?? '';
      const padding = ' '.repeat(Math.max(0, column.width - widthOf(text)));
      const painted = style && text ? paint(text, style) : text;
      return isNumeric(column.kind) ? padding + painted : painted + padding;
    });
    return padded.join(' '.repeat(GAP)).trimEnd();
  });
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

/** Takes from the widest of the columns that can give. */
function shrink(columns: Sized[], width: number, squeeze: Squeeze): Sized[] | null {
  const fitted = columns.map((column) => ({ ...column }));
  let excess = fitted.reduce((sum, column) => sum + column.width + GAP, -GAP) - width;
  for (; excess > 0; excess--) {
    const flexible = fitted.filter((column) => column.width > (NARROWEST[column.kind]?.[squeeze] ?? Infinity));
    if (flexible.length === 0) return null;
    flexible.reduce((a, b) => (b.width > a.width ? b : a)).width--;
  }
  return fitted;
}
