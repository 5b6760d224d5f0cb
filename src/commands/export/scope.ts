// Which of the database's work may leave. The choice is remembered for the database and not for one folder, so that a
// run from cron, or to the same folder under another path, keeps to it.
import type { Database } from '../../archive/database/connect.js';
import { findProject } from '../../archive/lookup.js';
import { type Archive, inProject } from '../../archive/queries.js';

export interface ExportScope {
  /** Names or paths, as `inProject` takes them. Empty for every project. */
  projects: string[];
  since: string | null;
}

export interface AskedScope {
  projects?: string[];
  since?: string;
  all?: boolean;
}

const EVERYTHING: ExportScope = { projects: [], since: null };

/** What was asked replaces that part of what is remembered. */
export function chooseScope(archive: Archive, asked: AskedScope): ExportScope {
  const { db } = archive;
  const stored = db.prepare("SELECT value FROM settings WHERE name = 'export_scope'").pluck().get() as
    | string
    | undefined;
  const remembered: ExportScope = stored === undefined || asked.all ? EVERYTHING : JSON.parse(stored);
  const scope = {
    projects: asked.projects?.flatMap((typed) => projectsMeant(archive, typed)) ?? remembered.projects,
    since: asked.since ?? remembered.since,
  };
  db.prepare("INSERT OR REPLACE INTO settings VALUES ('export_scope', ?)").run(JSON.stringify(scope));
  return scope;
}

/** A part of a name stands for the folders that have it today, so that no later project is taken in by chance. */
function projectsMeant(archive: Archive, typed: string): string[] {
  const wanted = findProject(archive, typed);
  if (!wanted.startsWith('*')) return [wanted];
  const folders = archive.db.prepare('SELECT project FROM sessions UNION SELECT repository FROM sessions').pluck();
  return (folders.all() as string[]).filter((folder) => inProject(folder, wanted));
}

interface PlacedSession {
  session_id: string;
  project: string;
  repository: string;
}

/** The sessions of other projects. */
export function privateSessions(db: Database, { projects }: ExportScope): string[] {
  if (projects.length === 0) return [];
  const sessions = db.prepare('SELECT session_id, project, repository FROM sessions').all() as PlacedSession[];
  const isChosen = ({ project, repository }: PlacedSession) =>
    projects.some((wanted) => inProject(project, wanted) || inProject(repository, wanted));
  return sessions.filter((session) => !isChosen(session)).map(({ session_id }) => session_id);
}
