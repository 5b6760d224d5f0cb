// Removes sessions from one project's part of the store, with the contents that only they had a use for.
// Nothing is deleted until all that is to stay has been read and packed, so a failure or a kill loses none of it.
import { rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../attempt.js';
import type { ProjectPlaces, RecorderPlaces } from '../../sources/recorder/places.js';
import { namesIn } from '../store/files.js';
import { removeUnusedLists } from '../store/lists.js';
import { withProjectLock } from '../store/lock.js';
import { keepOnly } from '../store/repack.js';
import { sessionsOf } from '../store/sessions.js';
import type { StoredProject } from './survey.js';
import { type WantedVersion, wantedVersions } from './wanted.js';

const PATIENCE_MS = 2 * 60 * 1000;

export interface HeldVersion extends WantedVersion {
  id: string;
  /** What it takes in the store. */
  bytes: number;
}

interface Rule {
  /** Versions that were replaced before this time go. */
  cutoff: number;
  isDone(session: { sessionId: string; activeAt: number }): boolean;
}

export const waitingForLock = <Result>(project: ProjectPlaces, work: () => Result): Result =>
  withProjectLock(project, { patienceMs: PATIENCE_MS }, work);

/** Returns how many sessions went, and what the project still holds. */
export function sweep(
  places: RecorderPlaces,
  { project, sessions }: StoredProject,
  { cutoff, isDone }: Rule,
): { removed: number; held: HeldVersion[] } {
  const result = waitingForLock(project, () => {
    const withFolders = sessionsOf(project);
    const done = withFolders.filter(isDone);
    // A journal is all that `recover` needs, so a session counts even if its working files have been lost.
    const withoutFolders = sessions
      .filter(({ sessionId }) => !withFolders.some((other) => other.sessionId === sessionId))
      .map(({ sessionId, endedAt }) => ({ sessionId, activeAt: endedAt }));
    const staying = [...withFolders, ...withoutFolders].filter((session) => !isDone(session));
    if (staying.length === 0) {
      removeAll(project);
      return { removed: done.length, held: [] };
    }
    const stayingIds = staying.map(({ sessionId }) => sessionId);
    const wanted = wantedVersions(places, project, stayingIds, cutoff);
    const sizes = keepOnly(project, (id) => wanted.has(id));
    for (const { sessionId } of done) removeSession(project, sessionId);
    removeUnusedLists(project);
    const held = [...sizes].map(([id, bytes]) => ({ ...(wanted.get(id) as WantedVersion), id, bytes }));
    return { removed: done.length, held };
  });
  // This fails, as it should, if the folder holds anything or a new snapshot has taken the lock.
  attempt(() => rmdirSync(project.folder));
  return result;
}

/** The contents go first, so that the sessions still say whose they are if this is cut short. */
function removeAll(project: ProjectPlaces): void {
  rmSync(project.contents, { recursive: true, force: true });
  for (const name of namesIn(project.folder)) {
    if (name !== basename(project.lock)) rmSync(join(project.folder, name), { recursive: true });
  }
}

/** The summary goes first, since one with no manifest beside it would be taken for damage. */
function removeSession(project: ProjectPlaces, sessionId: string): void {
  rmSync(project.summary(sessionId), { force: true });
  rmSync(join(project.sessions, sessionId), { recursive: true });
}
