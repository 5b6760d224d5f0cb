// A report as people read it, before a format is chosen. Its strings are raw: each format escapes them.

/** `short` is for a terminal, where width is scarce. HTML sets the `marked` part of `full` apart. */
export type Cell =
  string | number | null | { short: string; full: string; marked?: { text: string; as: 'command' | 'prompt' } };

export type ColumnKind =
  | 'fixed' // ids, dates and words, which are never cut
  | 'text' // wraps
  | 'line' // cut at the end
  | 'path' // cut at the start
  | 'verdict'
  | 'count' // abbreviated when space is short
  | 'number'
  | 'percent' // from a share
  | 'usd'
  | 'bar'; // a share, drawn only in a terminal

export interface Column {
  title: string;
  kind: ColumnKind;
  /** Left out, from the right, when the terminal is too narrow. */
  optional?: boolean;
  /** It says the most, so the optional columns are left out before it gets narrow. */
  main?: boolean;
}

export interface Table {
  type: 'table';
  /** In a terminal it takes the place of the columns' own titles, and the rows fill the width. */
  title?: string;
  columns: Column[];
  rows: Cell[][];
}

export type Block =
  | { type: 'lead' | 'text' | 'heading' | 'subheading'; text: string }
  /** What someone said. Its line breaks are kept, and nothing in it is read as markup. */
  | { type: 'quote'; text: string }
  /** No line break is added, so that it can be pasted. */
  | { type: 'code'; text: string }
  /** A unified diff. */
  | { type: 'diff'; text: string }
  /** In HTML it opens on a click. Other formats show it as a subheading and its blocks. */
  | { type: 'folded'; summary: string; blocks: Block[] }
  | { type: 'list'; items: string[] }
  | { type: 'fields'; title?: string; fields: [label: string, value: Cell][] }
  | Table;

/** Blocks that do not apply may be given as false. */
export type Page = (Block | false)[];

export const blocksOf = (page: Page): Block[] => page.filter((block) => block !== false);

export const lead = (text: string): Block => ({ type: 'lead', text });
export const text = (text: string): Block => ({ type: 'text', text });
export const heading = (text: string): Block => ({ type: 'heading', text });
export const subheading = (text: string): Block => ({ type: 'subheading', text });
export const quote = (text: string): Block => ({ type: 'quote', text });
export const code = (text: string): Block => ({ type: 'code', text });
export const diff = (text: string): Block => ({ type: 'diff', text: text.replace(/\n$/, '') });
export const folded = (summary: string, page: Page): Block => ({ type: 'folded', summary, blocks: blocksOf(page) });
export const list = (items: string[]): Block | false => items.length > 0 && { type: 'list', items };

/** Fields with no value are left out. */
export function fields(values: Record<string, Cell>, title?: string): Block {
  return { type: 'fields', title, fields: Object.entries(values).filter(([, value]) => value !== null) };
}

export type ColumnOf<Row> = [title: string, kind: ColumnKind, cell: (row: Row) => Cell, rank?: 'optional' | 'main'];

export function table<Row>(rows: readonly Row[], columns: ColumnOf<Row>[]): Table | false {
  return (
    rows.length > 0 && {
      type: 'table',
      columns: columns.map(([title, kind, , rank]) => ({
        title,
        kind,
        optional: rank === 'optional',
        main: rank === 'main',
      })),
      rows: rows.map((row) => columns.map(([, , cell]) => cell(row))),
    }
  );
}
