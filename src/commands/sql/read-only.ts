// The user's own SQL. It runs on a connection that cannot write, and only statements that read get that far.
import { closest } from 'fastest-levenshtein';
import type { Database, Statement } from '../../archive/connect.js';
import { openReader } from '../../archive/open.js';
import { Archive, type Value } from '../../archive/queries.js';
import { Failure, UsageError } from '../../failure.js';

const LITERALS_AND_COMMENTS = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?(?:\*\/|$)/gs;
// Checked before the statement is prepared, because some pragmas take effect at that point.
const READS =
  /^[\s;]*(?:explain\s+(?:query\s+plan\s+)?)?(?:select|with|values|pragma\s+(?:table_x?info|table_list|index_list|index_x?info|integrity_check|quick_check))\b/i;
const READ_ONLY = 'sql is read-only: it takes one SELECT, WITH, VALUES or EXPLAIN statement.';

export interface Result {
  names: string[];
  rows: Record<string, Value>[];
}

export function runReadOnly(
  archive: Archive,
  text: string,
  given: Record<string, Value>,
  defaults: Record<string, Value>,
): Result {
  const sql = text.trim();
  const bare = sql.replace(LITERALS_AND_COMMENTS, ' ');
  if (bare.trim() === '') throw new UsageError('The query is empty.');
  if (!READS.test(bare))
    throw new Failure(`${READ_ONLY} This one starts with "${bare.trim().split(/\s/)[0]?.slice(0, 20)}".`);
  const parameters = bind(bare, { ...defaults, ...archive.filter }, archive, given);

  const { db } = new Archive(openReader(archive.db.name), archive.filter, archive.localDay);
  try {
    const statement = db.prepare(sql);
    if (!statement.reader || !statement.readonly) throw new Failure(READ_ONLY);
    const names = uniqueNames(statement);
    const rows = statement.raw().all(parameters) as unknown[][];
    return {
      names,
      rows: rows.map((row) => Object.fromEntries(names.map((name, index) => [name, valueFrom(row[index])]))),
    };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof RangeError) && !/^SQLITE_(?:ERROR|TOOBIG|MISMATCH|RANGE)/.test(code ?? '')) throw error;
    throw new Failure(`SQL error: ${message}.${suggestion(db, bare, message)}`);
  } finally {
    db.close();
  }
}

/** An option that the query does not use is refused: it would look like a filter and be none. */
function bind(bare: string, defaults: Record<string, Value>, { filter }: Archive, given: Record<string, Value>) {
  const used = new Set([...bare.matchAll(/(?<!\w)[:@$]([a-z_]\w*)/gi)].map(([, name]) => name as string));
  for (const [name, value] of Object.entries(filter)) {
    if (value !== null && !used.has(name))
      throw new UsageError(`--${name} has no effect, since the query does not use :${name}.`);
  }
  const unused = Object.keys(given).find((name) => !used.has(name));
  if (unused) throw new UsageError(`--param ${unused} has no effect, since the query does not use :${unused}.`);
  const values = { ...defaults, ...given };
  const missing = [...used].find((name) => !Object.hasOwn(values, name));
  if (missing) throw new UsageError(`The query needs a value for :${missing}. Add --param ${missing}=VALUE.`);
  // The driver binds any number as a real, which would not equal the same digits in a text column.
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      Number.isSafeInteger(value) ? BigInt(value as number) : value,
    ]),
  );
}

/** A row is an object, in which a second column of the same name would hide the first. */
function uniqueNames(statement: Statement): string[] {
  const names: string[] = [];
  for (const { name } of statement.columns()) {
    let unique = name;
    for (let copy = 2; names.includes(unique); copy++) unique = `${name}_${copy}`;
    names.push(unique);
  }
  return names;
}

const valueFrom = (value: unknown): Value => (Buffer.isBuffer(value) ? value.toString('hex') : (value as Value));

function suggestion(db: Database, bare: string, message: string): string {
  const [, what, typed] = /^no such (table|column): "?(?:\w+\.)?([^"]+)/.exec(message) ?? [];
  if (!typed) return '';
  const sql = "SELECT v.name AS view, c.name FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'";
  const columns = db.prepare(sql).all() as { view: string; name: string }[];
  const named = columns.filter(({ view }) => new RegExp(`\\b${view}\\b`, 'i').test(bare));
  const names =
    what === 'table' ? columns.map(({ view }) => view) : (named.length > 0 ? named : columns).map(({ name }) => name);
  const wanted = typed.toLowerCase();
  const containing = names.filter((name) => name.includes(wanted));
  const elsewhere = what === 'column' ? columns.filter(({ name }) => name === wanted).map(({ view }) => view) : [];
  const hint =
    elsewhere.length > 0
      ? `It is in ${elsewhere.join(', ')}.`
      : `Did you mean ${closest(wanted, containing.length > 0 ? containing : names)}?`;
  return ` ${hint} \`ccsleuth schema\` lists the views and their columns.`;
}
