// Turns what the user typed into one session, rewind or project. When it cannot, it lists the candidates.
import { Failure, listing } from '../failure.js';
import { isWindowsPath, isWithin, resolvePath, spellLike } from '../model/paths.js';
import { type Archive, inProject, NO_FILTER } from './queries.js';
import { foldersEntered, visitorsOf } from './visits.js';

export interface ArchivedSession {
  session_id: string;
  forked_from: string | null;
  project: string;
  /** The project with its worktrees rolled up. */
  repository: string;
  title: string | null;
  started_at: string;
  ended_at: string;
  client_version: string | null;
  entrypoint: string | null;
  bash_first: string;
}

const DESCRIPTION_LENGTH = 40;

/** The ellipsis also tells the masking that a secret may have been cut short. */
function inBrief(description: string): string {
  const line = description.replace(/\s+/g, ' ');
  return line.length > DESCRIPTION_LENGTH ? `${line.slice(0, DESCRIPTION_LENGTH)}…` : line;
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
  const lines = (rows: Row[]) => listing(rows.map((row) => `${idOf(row)}  ${inBrief(describe(row))}`));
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

export function findSession(archive: Archive, typed: string, cwd: string): ArchivedSession {
  const { project, machine } = archive.filter;
  const all = archive.query<ArchivedSession>('sessions', { ...NO_FILTER, project, machine });
  const last = typed === 'last' ? lastIn(all, cwd) : undefined;
  const describe = (session: ArchivedSession) =>
    `${archive.localDay(session.ended_at)}  ${session.title ?? session.project}`;
  return last ?? findById('session', typed, all, (session) => session.session_id, describe);
}

/** The folders of all projects and repositories, newest first. */
function projectFolders(archive: Archive): string[] {
  const sessions = archive.query<ArchivedSession>('sessions', { ...NO_FILTER, machine: archive.filter.machine });
  return [...new Set(sessions.flatMap(({ project, repository }) => [project, repository ?? project]))];
}

/** The ways to spell an absolute path that the user typed. Empty if it is only a name. */
function spellingsOf(typed: string): string[] {
  if (!typed.startsWith('/') && !isWindowsPath(typed)) return [];
  const path = resolvePath('/', typed);
  return [path, spellLike('/private/tmp', path)];
}

const withoutLastSlash = (typed: string) => typed.replace(/\/+$/, '');

/** The value for a query's `:project`. A whole folder name wins over a part of one. */
export function findProject(archive: Archive, typed: string): string {
  const folders = projectFolders(archive);
  const name = withoutLastSlash(typed);
  const readings = spellingsOf(typed);
  if (readings.length === 0 && name !== '') readings.push(name, `*${name}`);
  const wanted = readings.find((reading) => folders.some((folder) => inProject(folder, reading)));
  if (wanted !== undefined) return wanted;
  const newest = folders.length > 0 ? ` The newest are:${listing(folders)}` : '';
  throw new Failure(`No project matches "${typed}".${newest}`);
}

/** Narrows the archive to a project, with the sessions that worked in it from elsewhere. */
export function narrowToProjectAndVisitors(archive: Archive, typed: string): void {
  for (const folder of foldersMeant(archive, typed)) {
    const visitors = visitorsOf(archive.db, folder);
    if (visitors.size === 0) continue;
    archive.filter.project = folder;
    archive.visitors = visitors;
    return;
  }
  archive.filter.project = findProject(archive, typed);
}

/** The spellings of a path, or the one folder that has a name. A project comes before a folder that was only entered. */
function foldersMeant(archive: Archive, typed: string): string[] {
  const projects = projectFolders(archive);
  const paths = spellingsOf(typed);
  const holdingProjects = paths.filter((path) => projects.some((project) => isWithin(path, project)));
  if (paths.length > 0) return [...holdingProjects, ...paths];
  const named = (folders: string[]) => folders.filter((folder) => inProject(folder, withoutLastSlash(typed)));
  const isPartOfProject = projects.some((project) => inProject(project, `*${withoutLastSlash(typed)}`));
  const matches = named(isPartOfProject ? projects : foldersEntered(archive.db).map(({ folder }) => folder));
  return matches.filter((folder) => matches.every((other) => isWithin(folder, other))).slice(0, 1);
}

/**
 * For commands that delete: the folder of the one project or repository that has exactly this path, or whose path ends
 * in exactly this name. A part of a name, or a folder that only holds projects, matches nothing. `unlisted` are projects
 * that may have no session in the archive.
 */
export function findExactProject(archive: Archive, typed: string, unlisted: string[]): string {
  const folders = [...new Set([...projectFolders(archive), ...unlisted])];
  const paths = spellingsOf(typed);
  const name = withoutLastSlash(typed);
  const matches = folders.filter((folder) =>
    paths.length > 0 ? paths.includes(folder) : name !== '' && folder.endsWith(`/${name}`),
  );
  const [only, ...others] = matches;
  if (only !== undefined && others.length === 0) return only;
  if (only !== undefined) {
    throw new Failure(`${matches.length} projects are called "${typed}". Give the path of one:${listing(matches)}`);
  }
  const similar = folders.filter((folder) => folder.toLowerCase().includes(name.toLowerCase()));
  const hint = similar.length > 0 ? ` Give the whole name or path of one of these:${listing(similar)}` : '';
  throw new Failure(`No project is called exactly "${typed}".${hint}`);
}
