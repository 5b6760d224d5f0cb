// Works out what the options name: sessions in the database, and what is held of them outside it.

import { keptCopies } from '../../archive/forget.js';
import { type ArchivedSession, findExactProject, findSession } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import type { Context } from '../../invocation/context.js';
import { absolute, isOwnArchive } from '../../invocation/places.js';
import { realPath } from '../../invocation/real-path.js';
import { type SavedRun, savedRuns } from '../../recorder/clean-up/replaced.js';
import { type RecordedSession, recordedSessions } from '../../recorder/clean-up/survey.js';
import { repositoryByName } from '../../session/row.js';
import { mainWorktree } from '../../sources/project/repository.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';

export interface Selection {
  sessions: ArchivedSession[];
  /** A session that an earlier run forgot, whose shared records the user now wants gone too. */
  earlier?: string;
  /** Sessions that the recorder has and the database has not, as when Claude Code was closed with no prompt. */
  recordedOnly: RecordedSession[];
  runs: SavedRun[];
}

/** What the options leave to be forgotten. */
interface Scope {
  hasProject(project: string): boolean;
  /** A session goes whole or not at all, so one that reaches out of the range stays. */
  hasTimes(startedAt: number, endedAt: number): boolean;
  /** No session or machine is named, so what the database does not list can be meant too. */
  isOpen: boolean;
  /** A project is named, and nothing else. */
  isWholeProject: boolean;
}

const isSameFile = (a: string, b: string) => realPath(a) === realPath(b);

export async function select(
  context: Context,
  archive: Archive,
  typed: { id?: string; project?: string },
): Promise<Selection> {
  if (typed.id !== undefined && context.options.withCopies) {
    const isEarlier = keptCopies(archive.db).some(({ session_id }) => session_id === typed.id);
    if (isEarlier) return { sessions: [], earlier: typed.id, recordedOnly: [], runs: [] };
  }
  const places = new RecorderPlaces(context.places.data);
  const isOwn = isOwnArchive(context.places);
  const recorded = isOwn ? recordedSessions(places) : [];
  const runs = savedRuns(places).filter(
    ({ database }) => isOwn || (database !== null && isSameFile(database, context.places.database)),
  );
  const otherProjects = [...recorded.map(({ root }) => root), ...runs.flatMap(({ project }) => project ?? [])];
  const { sessions, scope } = await chosenSessions(context, archive, typed, otherProjects);

  const all = archive.query<ArchivedSession>('sessions', { ...NO_FILTER });
  const listed = new Set(all.map(({ session_id }) => session_id));
  const ids = new Set(sessions.map(({ session_id }) => session_id));
  // A session with no prompt holds the same files as the others in its project, and goes with the last of them.
  const emptied = new Set(sessions.map(({ project }) => project));
  for (const { session_id, project } of all) if (!ids.has(session_id)) emptied.delete(project);
  const recordedOnly = recorded.filter(
    ({ sessionId, root, startedAt, endedAt, isEmpty }) =>
      !listed.has(sessionId) &&
      scope.hasTimes(startedAt, endedAt) &&
      ((scope.isOpen && scope.hasProject(root)) || (isEmpty && emptied.has(root))),
  );

  const changed = pathsChangedBy(archive, runs.length > 0 ? [...ids] : []);
  const isMeant = ({ project, session, paths }: SavedRun) => {
    if (project !== null && scope.isWholeProject && scope.hasProject(project)) return true;
    if (session !== null) return ids.has(session);
    // A run that names no session is taken to be for any that changed one of its files.
    return (project !== null && emptied.has(project)) || paths.some((path) => changed.has(path));
  };
  return { sessions, recordedOnly, runs: runs.filter(isMeant) };
}

async function chosenSessions(
  context: Context,
  archive: Archive,
  { id = context.options.session, project }: { id?: string; project?: string },
  otherProjects: string[],
): Promise<{ sessions: ArchivedSession[]; scope: Scope }> {
  const { filter } = archive;
  // Reports match a project loosely, but what deletes must not.
  const folder =
    project && findExactProject(archive, /^[.~]/.test(project) ? absolute(project) : project, otherProjects);
  filter.project = folder ?? null;
  if (id !== undefined) filter.session = findSession(archive, id, context.cwd).session_id;
  const start = filter.since;
  const end = (await context.period('before'))?.start ?? filter.until;
  const hasTimes = (startedAt: number, endedAt: number) =>
    (start === null || startedAt >= Date.parse(start)) && (end === null || endedAt < Date.parse(end));
  const sessions = archive
    .query<ArchivedSession>('sessions', { project: null })
    .filter((session) => !folder || session.project === folder || session.repository === folder)
    .filter(({ started_at, ended_at }) => hasTimes(Date.parse(started_at), Date.parse(ended_at)));

  const folders = new Set([folder, ...sessions.map((session) => session.project)]);
  const hasProject = (other: string) =>
    !folder || folders.has(other) || (mainWorktree.answer(other) ?? repositoryByName(other)) === folder;
  const isOpen = filter.session === null && filter.machine === null;
  const isWholeProject = isOpen && folder !== undefined && start === null && end === null;
  return { sessions, scope: { hasProject, hasTimes, isOpen, isWholeProject } };
}

function pathsChangedBy({ db }: Archive, sessionIds: string[]): Set<unknown> {
  const sql = 'SELECT DISTINCT path FROM file_changes WHERE session_id IN (SELECT value FROM json_each(?))';
  return new Set(db.prepare(sql).pluck().all(JSON.stringify(sessionIds)));
}
