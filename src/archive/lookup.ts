// Turns what the user typed into one session, rewind or project. When it cannot, it lists the candidates.
import { Failure } from '../failure.js';
import { isWithin, resolvePath, spellLike } from '../model/paths.js';
import { type Archive, inProject, NO_FILTER } from './queries.js';

export interface Session {
  session_id: string;
  forked_from: string | null;
  project: string;
  title: string | null;
  started_at: string;
  ended_at: string;
  client_version: string | null;
  entrypoint: string | null;
  bash_first: string;
}

const MOST_CANDIDATES = 10;

function listing(lines: string[]): string {
  const more = lines.length > MOST_CANDIDATES ? [`and ${lines.length - MOST_CANDIDATES} more`] : [];
  return [...lines.slice(0, MOST_CANDIDATES), ...more].map((line) => `\n  ${line}`).join('');
}

/** `all` is newest first. */
export function findById<Row>(
  what: string,
  typed: string,
  all: Row[],
  idOf: (row: Row) => string,
  describe: (row: Row) => string,
): Row {
  const exact = all.find((row) => idOf(row) === typed);
  const matches = exact ? [exact] : all.filter((row) => idOf(row).toLowerCase().startsWith(typed.toLowerCase()));
  if (matches.length === 1) return matches[0] as Row;
  const lines = (rows: Row[]) =>
    listing(rows.map((row) => `${idOf(row)}  ${describe(row).replace(/\s+/g, ' ').slice(0, 40)}`));
  if (matches.length > 1)
    throw new Failure(`"${typed}" starts the ids of ${matches.length} ${what}s:${lines(matches)}`);
  throw new Failure(
    all.length === 0 ? `No ${what} is stored.` : `No ${what} id starts with "${typed}". The newest are:${lines(all)}`,
  );
}

/** The newest of the project that `cwd` is in, else the newest of all. `rows` is newest first. */
export function lastIn<Row extends { project: string }>(rows: Row[], cwd: string): Row | undefined {
  const here = rows.filter(({ project }) => isWithin(project, spellLike(project, cwd)));
  // Projects nest, as when one is the home folder.
  const deepest = here.reduce((length, { project }) => Math.max(length, project.length), 0);
  return here.find(({ project }) => project.length === deepest) ?? rows[0];
}

export function findSession(archive: Archive, typed: string, cwd: string): Session {
  const all = archive.query<Session>('sessions', { ...NO_FILTER, project: archive.filter.project });
  const last = typed === 'last' ? lastIn(all, cwd) : undefined;
  const describe = (session: Session) => `${archive.localDay(session.ended_at)}  ${session.project.split('/').at(-1)}`;
  return last ?? findById('session', typed, all, (session) => session.session_id, describe);
}

/** The value for a query's `:project`. A whole folder name wins over a part of one. */
export function findProject(archive: Archive, typed: string): string {
  const projects = [...new Set(archive.query<Session>('sessions', { ...NO_FILTER }).map((session) => session.project))];
  const path = /^(?:\/|[A-Za-z]:)/.test(typed) ? resolvePath('/', typed) : null;
  const name = typed.replace(/\/+$/, '');
  const readings = path ? [path, spellLike('/private/tmp', path)] : [name, `*${name}`];
  const wanted =
    name || path ? readings.find((reading) => projects.some((project) => inProject(project, reading))) : undefined;
  if (wanted === undefined)
    throw new Failure(
      `No project matches "${typed}".${projects.length > 0 ? ` The newest are:${listing(projects)}` : ''}`,
    );
  return wanted;
}
