// Keeps the store within its limits, and removes sessions from it.
import { existsSync, lstatSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { GitFailed } from '../sources/recorder/git.js';
import { readJournal } from '../sources/recorder/journal-file.js';
import { readManifest, rowsOf, versionOf } from '../sources/recorder/manifest.js';
import { isSessionId, ProjectPlaces, type RecorderPlaces } from '../sources/recorder/places.js';
import { CONTENT_DAYS, DAY_MS, JOURNAL_DAYS, MAX_STORE_BYTES } from './limits.js';
import { modifiedAt, namesIn, replaceFile } from './store/files.js';
import { withProjectLock } from './store/lock.js';
import { keepOnly, makeRepository, removeLeftovers, storedSizes } from './store/objects.js';
import { readSummary, sessionsOf } from './store/sessions.js';

const PATIENCE_MS = 2 * 60 * 1000;
const HOUR_MS = DAY_MS / 24;

const lastPruned = (places: RecorderPlaces) => join(places.store, 'last-pruned');

export const isPruneDue = (places: RecorderPlaces): boolean => Date.now() - modifiedAt(lastPruned(places)) > DAY_MS;

export const projectsIn = (places: RecorderPlaces): ProjectPlaces[] =>
  namesIn(places.projects).map((name) => new ProjectPlaces(join(places.projects, name)));

export function bytesIn(folder: string): number {
  if (!existsSync(folder)) return 0;
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((sum, name) => {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    return sum + (stats?.isFile() ? stats.size : 0);
  }, 0);
}

/** Removes contents by age. While the store is still too large, it halves the age. */
export function prune(places: RecorderPlaces, { days = CONTENT_DAYS, maxBytes = MAX_STORE_BYTES } = {}): void {
  if (!existsSync(places.store)) return;
  replaceFile(lastPruned(places), '');
  for (const folder of [places.journals, places.hookStates]) {
    for (const name of namesIn(folder)) {
      if (Date.now() - modifiedAt(join(folder, name)) > JOURNAL_DAYS * DAY_MS) rmSync(join(folder, name));
    }
  }
  for (let age = days * DAY_MS; ; age = age > HOUR_MS / 4 ? age / 2 : 0) {
    const cutoff = Date.now() - age;
    for (const project of projectsIn(places)) sweep(places, project, cutoff, ({ activeAt }) => activeAt <= cutoff);
    if (age === 0 || bytesIn(places.projects) <= maxBytes) return;
  }
}

/** Removes the sessions' journals, and every content that no other session has seen. */
export function forgetSnapshots(places: RecorderPlaces, sessionIds: string[]): void {
  const ids = new Set(sessionIds.filter(isSessionId));
  // A snapshot that failed half way may have stored contents, and left only a gap in the journal to say where.
  const entries = [...ids].flatMap((id) => readJournal(places, id));
  const roots = new Set(entries.flatMap((entry) => (entry.kind === 'rewind' ? [] : entry.project)));
  const named = new Set([...roots].map((root) => places.project(root).folder));
  for (const project of projectsIn(places)) {
    if (named.has(project.folder) || namesIn(project.sessions).some((id) => ids.has(id)))
      sweep(places, project, 0, ({ sessionId }) => ids.has(sessionId));
  }
  for (const id of ids) {
    rmSync(places.journal(id), { force: true });
    rmSync(places.hookState(id), { force: true });
  }
}

type IsDone = (session: { sessionId: string; activeAt: number }) => boolean;

/** Keeps what the remaining sessions' files hold now, and what they have held since `cutoff`. */
function sweep(places: RecorderPlaces, project: ProjectPlaces, cutoff: number, isDone: IsDone): void {
  const isEmpty = withProjectLock(project, { patienceMs: PATIENCE_MS }, () => {
    for (const { sessionId } of sessionsOf(project).filter(isDone))
      rmSync(join(project.sessions, sessionId), { recursive: true });
    const remaining = namesIn(project.sessions);
    if (remaining.length === 0) {
      for (const name of namesIn(project.folder)) {
        if (name !== basename(project.lock)) rmSync(join(project.folder, name), { recursive: true });
      }
      return true;
    }
    const wanted = new Set(remaining.flatMap((sessionId) => contentsOf(places, project, sessionId, cutoff)));
    dropUnwanted(project, wanted);
    for (const sessionId of remaining) resetGrowth(project, sessionId);
    return false;
  });
  if (isEmpty && namesIn(project.folder).length === 0) rmSync(project.folder, { recursive: true, force: true });
}

function contentsOf(places: RecorderPlaces, project: ProjectPlaces, sessionId: string, cutoff: number): string[] {
  const manifest = readManifest(project.manifest(sessionId));
  const current = manifest ? rowsOf(manifest).map(versionOf) : [];
  const past = readJournal(places, sessionId)
    .flatMap((entry) => (entry.kind === 'snapshot' && Date.parse(entry.timestamp) > cutoff ? entry.changes : []))
    .flatMap(({ before, after }) => [before, after]);
  return [...current, ...past].flatMap((version) => version?.id ?? []);
}

function dropUnwanted(project: ProjectPlaces, wanted: Set<string>): void {
  makeRepository(project);
  removeLeftovers(project);
  try {
    const stored = [...storedSizes(project).keys()];
    const kept = stored.filter((id) => wanted.has(id));
    if (kept.length < stored.length) keepOnly(project, kept);
  } catch (error) {
    if (!(error instanceof GitFailed)) throw error;
    // What git cannot sort out, because it is damaged or the disk is full, must still not outlive its time.
    rmSync(project.contents, { recursive: true });
  }
}

function resetGrowth(project: ProjectPlaces, sessionId: string): void {
  const summary = readSummary(project, sessionId);
  if (!summary || summary.bytesSincePrune === 0) return;
  const file = project.summary(sessionId);
  // The file's time says when the session was last active.
  const activeAt = new Date(modifiedAt(file));
  replaceFile(file, JSON.stringify({ ...summary, bytesSincePrune: 0 }));
  utimesSync(file, activeAt, activeAt);
}
