// Exports that a Trino server reads. A query is posted, and each page of the answer names the next.
import { attempt } from '../../attempt.js';
import { Failure } from '../../failure.js';
import { paste } from '../../output/paste.js';
import { QueryResult } from '../sql/rows.js';
import { type Engine, READ_ONLY } from './engine.js';
import type { TrinoAddress } from './trino-address.js';
import { TrinoConnection } from './trino-http.js';

const COMMENTS = /--[^\r\n]*|\/\*.*?\*\//gs;
/** Not EXPLAIN, since EXPLAIN ANALYZE runs whatever follows it. */
const READS = /^[\s(]*(?:select|with|values|table|show|describe)\b/i;
const JSON_STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

interface Page {
  id: string;
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  error?: { errorName: string; errorType: string; message: string };
}

export function openTrino(address: TrinoAddress): Engine {
  const connection = new TrinoConnection(address);
  return {
    name: 'trino',
    async query(sql) {
      if (!READS.test(sql.replace(COMMENTS, ' '))) throw new Failure(READ_ONLY);
      // Trino takes one statement, and no semicolon after it.
      return runStatement(connection, sql.trim().replace(/;$/, ''), address);
    },
    qualify: (name) => `"${address.schema}".${name}`,
    whenEmpty:
      `Trino finds no finished export in ${address.catalog}.${address.schema}. Check the location that its tables ` +
      'were declared with, and that the catalog has hive.recursive-directories=true.',
    close: () => connection.close(),
  };
}

export async function runStatement(trino: TrinoConnection, sql: string, address: TrinoAddress): Promise<QueryResult> {
  let page = pageOf(await trino.send('POST', '/v1/statement', sql), address);
  let result: QueryResult | undefined;
  let columns: Page['columns'];
  for (;;) {
    const { data, nextUri } = page;
    columns ??= page.columns;
    if (columns) result ??= new QueryResult(columns.map(({ name }) => name));
    try {
      for (const row of data ?? []) result?.add(withBigints(row, columns));
    } catch (error) {
      // The result is too large, so spare the server the rest.
      if (nextUri) await trino.send('DELETE', pathOf(nextUri));
      throw error;
    }
    if (!nextUri) return result ?? new QueryResult([]);
    page = pageOf(await trino.send('GET', pathOf(nextUri)), address);
  }
}

/**
 * The scheme and host are left out. Behind a load balancer, Trino often names itself with `http://` or by an inner
 * name, and credentials must not go there.
 */
function pathOf(nextUri: string): string {
  const { pathname, search } = new URL(nextUri);
  return pathname + search;
}

function pageOf(body: string, address: TrinoAddress): Page {
  const page = attempt(() => JSON.parse(quoteLongIntegers(body)) as Page | null);
  if (!page?.id || (page.nextUri && !URL.canParse(page.nextUri))) {
    throw new Failure(`${address.server} answered, but not as Trino does. Check the address.`);
  }
  if (page.error) throw queryFailure(page.error, address);
  return page;
}

/** JSON.parse would round them. */
const quoteLongIntegers = (json: string): string =>
  json.replace(JSON_STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );

const withBigints = (row: unknown[], columns: Page['columns']): unknown[] =>
  row.map((value, index) => (typeof value === 'string' && columns?.[index]?.type === 'bigint' ? BigInt(value) : value));

function queryFailure({ errorName, errorType, message }: NonNullable<Page['error']>, address: TrinoAddress) {
  const { server, catalog, schema } = address;
  if (errorName === 'SCHEMA_NOT_FOUND' || errorName === 'TABLE_NOT_FOUND') {
    const command = paste`ccsleuth team ${`${server}/${catalog}/${schema}`} --ddl FOLDER`;
    return new Failure(`Trino says: ${message}\nTo print the statements that declare ccsleuth's tables:\n  ${command}`);
  }
  const isInTheSql = errorType === 'USER_ERROR' && !['PERMISSION_DENIED', 'CATALOG_NOT_FOUND'].includes(errorName);
  return new Failure(`${isInTheSql ? 'SQL error' : 'Trino says'}: ${message}`);
}
