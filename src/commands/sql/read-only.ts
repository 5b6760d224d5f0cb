// The user's own SQL. It runs on a connection that cannot write, and only statements that read get that far.

import { openReader } from '../../archive/database/open.js';
import { LITERALS_AND_COMMENTS, writeOutFilters } from '../../archive/filters.js';
import { Archive } from '../../archive/queries.js';
import { Failure, UsageError } from '../../failure.js';
import { bindParameters, type ParameterSources } from './parameters.js';
import { QueryResult } from './rows.js';
import { SEE_SCHEMA, suggestion } from './suggestion.js';

// Checked before the statement is prepared, because some pragmas take effect at that point.
const READS =
  /^[\s;]*(?:explain\s+(?:query\s+plan\s+)?)?(?:select|with|values|pragma\s+(?:table_x?info|table_list|index_list|index_x?info|integrity_check|quick_check))\b/i;
/** As one would ask MySQL, psql or the sqlite3 shell. */
const ASKS_FOR_SCHEMA = /^(?:show|describe|desc|\\dt?|\.tables|\.schema)\b/i;
const READ_ONLY = 'sql is read-only: it takes one SELECT, WITH, VALUES or EXPLAIN statement.';
const FAULTS_OF_THE_QUERY = /^SQLITE_(?:ERROR|TOOBIG|MISMATCH|RANGE)/;

/** The name of every column of dollars ends in `usd`, and `savings` has rows only for turns that have a price. */
export const namesDollars = (query: string): boolean =>
  /usd\b|\bsavings\b/i.test(query.replace(LITERALS_AND_COMMENTS, (part) => (/^["`[]/.test(part) ? part : ' ')));

export async function runReadOnly(archive: Archive, query: string, sources: ParameterSources): Promise<QueryResult> {
  const sql = writeOutFilters(query.trim());
  const code = sql.replace(LITERALS_AND_COMMENTS, ' ').trim();
  if (code === '') throw new UsageError('The query is empty.');
  if (ASKS_FOR_SCHEMA.test(code)) throw new Failure(`sql has no such statement. ${SEE_SCHEMA}`);
  if (!READS.test(code)) throw new Failure(`${READ_ONLY} This one starts with "${code.split(/\s/)[0]?.slice(0, 20)}".`);
  const parameters = bindParameters(code, archive.filter, sources);

  const { db } = new Archive(openReader(archive.db.name), archive.filter, archive.localDay, archive.kept);
  try {
    if (/\bregexp\b/i.test(code)) (await import('./regexp.js')).addRegexp(db);
    const statement = db.prepare(sql);
    if (!statement.reader || !statement.readonly) throw new Failure(READ_ONLY);
    const result = new QueryResult(statement.columns().map(({ name }) => name));
    for (const values of statement.raw().safeIntegers().iterate(parameters)) result.add(values as unknown[]);
    return result;
  } catch (error) {
    const { code: errorCode = '', message } = error as NodeJS.ErrnoException;
    if (!(error instanceof RangeError) && !FAULTS_OF_THE_QUERY.test(errorCode)) throw error;
    throw new Failure(`SQL error: ${message}. ${suggestion(db, code, message) ?? ''}`.trim());
  } finally {
    db.close();
  }
}
