// The result of a user's query, from whichever engine.
import { Failure } from '../../failure.js';

/** A bigint only where a number would lose digits. */
export type SqlValue = string | number | bigint | boolean | null;
export type SqlRow = Record<string, SqlValue>;

const MOST_ROWS = 1_000_000;
const MOST_MEGABYTES = 250;
/** What JSON adds to each value besides its name: indent, quotes and punctuation. */
const BYTES_AROUND_VALUE = 10;

/** Gathers rows to print, and stops a query that would fill the memory with them. */
export class QueryResult {
  readonly names: string[];
  readonly rows: SqlRow[] = [];
  private bytes = 0;

  constructor(columnNames: string[]) {
    this.names = uniqueNames(columnNames);
  }

  add(values: unknown[]): void {
    const entries = this.names.map((name, index) => [name, toSqlValue(values[index])] as const);
    for (const [name, value] of entries) this.bytes += name.length + String(value).length + BYTES_AROUND_VALUE;
    if (this.rows.length === MOST_ROWS) throw tooLarge('a million rows');
    if (this.bytes > MOST_MEGABYTES * 1e6) throw tooLarge(`${MOST_MEGABYTES} MB`);
    this.rows.push(Object.fromEntries(entries));
  }
}

const tooLarge = (limit: string) =>
  new Failure(`The query returns more than ${limit}, which is the most that is printed. Add a LIMIT or a WHERE.`);

/** A row is an object, in which a second column of the same name would hide the first. */
function uniqueNames(names: string[]): string[] {
  const unique = new Set<string>();
  for (const name of names) {
    let candidate = name;
    for (let copy = 2; unique.has(candidate); copy++) candidate = `${name}_${copy}`;
    unique.add(candidate);
  }
  return [...unique];
}

function toSqlValue(value: unknown): SqlValue {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
  if (value instanceof Date) return value.toJSON();
  if (typeof value === 'object' && value !== null) return JSON.stringify(value, withBigints);
  return value as SqlValue;
}

function withBigints(_key: string, value: unknown): unknown {
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** Laid out as `JSON.stringify` would, which cannot write a bigint. */
export function rowsAsJson(rows: SqlRow[]): string {
  const member = ([name, value]: [string, SqlValue]) =>
    `    ${JSON.stringify(name)}: ${typeof value === 'bigint' ? value : JSON.stringify(value)}`;
  const objects = rows.map((row) => `  {\n${Object.entries(row).map(member).join(',\n')}\n  }`);
  return objects.length === 0 ? '[]' : `[\n${objects.join(',\n')}\n]`;
}
