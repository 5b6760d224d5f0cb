// Exports that a Trino server reads. This is the only code in ccsleuth that uses the network.
import { BasicAuth, Trino, type QueryResult as TrinoPage } from 'trino-client';
import { Failure, UsageError } from '../../failure.js';
import { paste } from '../../output/paste.js';
import { QueryResult } from '../sql/rows.js';
import { type Engine, READ_ONLY } from './engine.js';
import type { TrinoAddress } from './trino-address.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
const LOOPBACK = /^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;
const COMMENTS = /--[^\r\n]*|\/\*.*?\*\//gs;
/** Not EXPLAIN, since EXPLAIN ANALYZE runs whatever follows it. */
const READS = /^[\s(]*(?:select|with|values|table|show|describe)\b/i;

export function openTrino(address: TrinoAddress): Engine {
  const trino = clientFor(address);
  return {
    name: 'trino',
    async query(sql) {
      if (!READS.test(sql.replace(COMMENTS, ' '))) throw new Failure(READ_ONLY);
      try {
        // Trino takes one statement, and no semicolon after it.
        return await rowsOf(trino, sql.trim().replace(/;$/, ''), address);
      } catch (error) {
        throw explained(error, address);
      }
    },
    whenEmpty:
      `Trino finds no finished export in ${address.catalog}.${address.schema}. Check the location that its tables ` +
      'were declared with, and that the catalog has hive.recursive-directories=true.',
    close() {},
  };
}

function clientFor({ server, catalog, schema }: TrinoAddress): Trino {
  const { TRINO_USER, TRINO_PASSWORD, TRINO_TOKEN, TRINO_TIMEOUT, USER, USERNAME } = process.env;
  if ((TRINO_PASSWORD || TRINO_TOKEN) && !server.startsWith('https:') && !LOOPBACK.test(server)) {
    throw new UsageError(`TRINO_PASSWORD and TRINO_TOKEN are sent only over https, and ${server} is not encrypted.`);
  }
  const seconds = Number(TRINO_TIMEOUT || DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0)) throw new UsageError(`TRINO_TIMEOUT is "${TRINO_TIMEOUT}". It must be a number of seconds.`);
  const user = TRINO_USER || USER || USERNAME || 'ccsleuth';
  const trino = Trino.create({
    server,
    catalog,
    schema,
    source: 'ccsleuth',
    auth: TRINO_PASSWORD && !TRINO_TOKEN ? new BasicAuth(user, TRINO_PASSWORD) : undefined,
    // A token names its own user, and the name of another would ask to act as them.
    extraHeaders: TRINO_TOKEN
      ? { Authorization: `Bearer ${TRINO_TOKEN}`, 'X-Trino-User': TRINO_USER ?? '' }
      : { 'X-Trino-User': user },
  });
  // The client has no option for a timeout, and would wait for ever on a server that accepts and never answers.
  // A long query is no matter, since Trino answers each poll within seconds.
  (trino as unknown as { client: { clientConfig: { timeout: number } } }).client.clientConfig.timeout = seconds * 1000;
  return trino;
}

async function rowsOf(trino: Trino, sql: string, address: TrinoAddress): Promise<QueryResult> {
  const pages = await trino.query(sql);
  let result: QueryResult | undefined;
  for (;;) {
    // Not `for await`, which would drop the answer of a query that fails at once.
    const { value: page, done } = (await pages.next()) as { value: TrinoPage | undefined; done?: boolean };
    if (!page?.id) throw new Failure(`${address.server} answered, but not as Trino does. Check the address.`);
    if (page.error) throw queryFailure(page.error, address);
    if (done) return result ?? new QueryResult([]);
    if (page.columns) result ??= new QueryResult(page.columns.map(({ name }) => name));
    try {
      for (const row of page.data ?? []) result?.add(row);
    } catch (error) {
      await trino.cancel(page.id);
      throw error;
    }
  }
}

function queryFailure({ errorName, errorType, message }: NonNullable<TrinoPage['error']>, address: TrinoAddress) {
  const { server, catalog, schema } = address;
  if (errorName === 'SCHEMA_NOT_FOUND' || errorName === 'TABLE_NOT_FOUND') {
    const command = paste`ccsleuth team ${`${server}/${catalog}/${schema}`} --ddl FOLDER`;
    return new Failure(`Trino says: ${message}\nTo print the statements that declare ccsleuth's tables:\n  ${command}`);
  }
  const isInTheSql = errorType === 'USER_ERROR' && !['PERMISSION_DENIED', 'CATALOG_NOT_FOUND'].includes(errorName);
  return new Failure(`${isInTheSql ? 'SQL error' : 'Trino says'}: ${message}`);
}

interface HttpError {
  isAxiosError?: boolean;
  code?: string;
  message: string;
  response?: { status: number; statusText: string; data: unknown };
}

function explained(error: unknown, { server }: TrinoAddress): unknown {
  const { isAxiosError, code, message, response } = error as HttpError;
  if (!isAxiosError) return error;
  if (!response) {
    const cause = code === 'ECONNABORTED' ? 'it did not answer in time (TRINO_TIMEOUT)' : message || code;
    return new Failure(`Cannot reach Trino at ${server}: ${cause}.`);
  }
  const { status, statusText, data } = response;
  // Trino gives its reason as one line of text; a proxy sends a page.
  const reason = typeof data === 'string' && /^[^<\n]{1,200}$/.test(data.trim()) ? data.trim() : statusText;
  const advice = [401, 403].includes(status)
    ? 'Set TRINO_USER and TRINO_PASSWORD, or TRINO_TOKEN.'
    : 'Check the address, and that Trino is running.';
  return new Failure(`${server} refused the request with status ${status} (${reason}). ${advice}`);
}
