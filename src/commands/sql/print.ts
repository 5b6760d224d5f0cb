import type { Context } from '../../invocation/context.js';
import { printableJson } from '../../output/cells.js';
import { type Cell, type ColumnOf, type Page, table, text } from '../../output/page.js';
import { type QueryResult, rowsAsJson, type SqlRow, type SqlValue } from './rows.js';

/** Times and ids are no longer than this, and should not be broken across lines. */
const LONGEST_WORD = 36;
const SIGNIFICANT_DIGITS = 12;

export async function printResult(context: Context, { names, rows }: QueryResult): Promise<void> {
  if (context.format === 'json') return context.write(`${printableJson(rowsAsJson(context.masked(rows)))}\n`);
  await context.print(rows, { page: (shown) => rowsPage(shown, names), csv: (shown) => ({ rows: shown, names }) });
}

function rowsPage(rows: SqlRow[], names: string[]): Page {
  const columns = names.map((name) => column(rows, name));
  return [table(rows, columns) || text('No rows.')];
}

function column(rows: SqlRow[], name: string): ColumnOf<SqlRow> {
  const values = rows.map((row) => row[name] ?? '');
  const cellOf = (row: SqlRow) => cell(row[name] ?? null);
  if (values.every((value) => typeof value === 'number' || typeof value === 'bigint' || value === ''))
    return [name, 'number', cellOf];
  const isWord = (value: string) => value.length <= LONGEST_WORD && !/\s/.test(value);
  return [name, values.map(String).every(isWord) ? 'fixed' : 'text', cellOf];
}

/** Nothing is cut, and only the noise of floating point is rounded away. */
function cell(value: SqlValue): Cell {
  if (typeof value === 'number') return Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
  return value === null ? null : String(value);
}
