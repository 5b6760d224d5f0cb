// Named queries: the users' questions in queries/, and the SQL that each command keeps in its own folder.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isWithin } from '../model/paths.js';
import { bundled } from '../package.js';
import type { KeptFiles } from '../sources/kept/places.js';
import type { Database, SqlStatement } from './database/connect.js';
import { writeOutFilters } from './filters.js';

export type SqlParameter = string | number | null;

export interface Filter {
  /** ISO times in UTC; `until` is exclusive. */
  since: string | null;
  until: string | null;
  /** A folder's path, or its name, or `*` and a part of its path. */
  project: string | null;
  /** A whole session id. */
  session: string | null;
  /** A machine's whole label. */
  machine: string | null;
}

export const NO_FILTER: Filter = { since: null, until: null, project: null, session: null, machine: null };

const QUESTIONS = 'queries';
const COMMAND_QUERIES = 'dist/queries';

export const questionNames = (): string[] =>
  readdirSync(bundled(QUESTIONS))
    .map((file) => file.replace(/\.sql$/, ''))
    .sort();

/** With its filters written out, so that it is plain SQL. */
export function queryText(name: string): string {
  const question = bundled(`${QUESTIONS}/${name}.sql`);
  const file = existsSync(question) ? question : bundled(`${COMMAND_QUERIES}/${name}.sql`);
  return writeOutFilters(readFileSync(file, 'utf8'));
}

/** The comment that opens the file. */
export const questionOf = (name: string): string =>
  (/^(?:--.*\r?\n)+/.exec(queryText(name))?.[0] ?? '').replace(/\s*^--\s*/gm, ' ').trim();

export function inProject(project: string, wanted: string): boolean {
  if (/^(?:\/|[A-Z]:)/.test(wanted)) return isWithin(wanted, project);
  const [path, name] = [project.toLowerCase(), wanted.toLowerCase()];
  return name.startsWith('*') ? path.includes(name.slice(1)) : `${path}/`.includes(`/${name}/`);
}

/** What reports see of the archive. */
export class Archive {
  /** The sessions that count for the filter's project although they started elsewhere. */
  visitors: ReadonlySet<unknown> = new Set();
  private readonly prepared = new Map<string, { statement: SqlStatement; defaults: Record<string, null> }>();

  constructor(
    readonly db: Database,
    readonly filter: Filter,
    readonly localDay: (ts: string) => string,
    /** For reading a transcript, whether or not Claude Code still has it. */
    readonly kept: KeptFiles,
  ) {
    const pure = { deterministic: true };
    db.function('local_day', pure, (ts) => (typeof ts === 'string' ? localDay(ts) : null));
    db.function('visited_project', (session) => Number(this.visitors.has(session)));
    db.function('in_project', pure, (project, wanted) => Number(inProject(String(project), String(wanted))));
  }

  /** Runs a named query under the filter. `parameters` add to the filter, or override it. */
  query<Row>(name: string, parameters: Record<string, SqlParameter> = {}): Row[] {
    let prepared = this.prepared.get(name);
    if (!prepared) {
      const sql = queryText(name);
      prepared = { statement: this.db.prepare(sql), defaults: unset(sql) };
      this.prepared.set(name, prepared);
    }
    return prepared.statement.all({ ...prepared.defaults, ...this.filter, ...parameters }) as Row[];
  }
}

/** Every parameter of a named query is optional. */
export const unset = (sql: string): Record<string, null> =>
  Object.fromEntries([...sql.matchAll(/:([a-z]\w*)/g)].map(([, name]) => [name, null]));
