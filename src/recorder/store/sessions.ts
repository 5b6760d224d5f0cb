// What the store notes of each session in a project, apart from its manifest.
import { join } from 'node:path';
import { isSessionId, type ProjectPlaces } from '../../sources/recorder/places.js';
import { modifiedAt, namesIn, readJson } from './files.js';

/** Written with every snapshot. It is small, so that it can be read where the manifest would take too long. */
export interface Summary {
  project: string;
  snapshotId: string;
  startedAt: string;
  /** The snapshot that the manifest was last written for. Snapshots that find nothing new leave it as it is. */
  manifestOf: string;
  files: number;
  bytesSincePrune: number;
  isInTurn: boolean;
}

/** A session that was killed stays at work on its prompt, so that is believed for only so long. */
export const LONGEST_SILENCE_MS = 10 * 60 * 1000;

export const readSummary = (project: ProjectPlaces, sessionId: string): Summary | null =>
  readJson<Summary>(project.summary(sessionId));

export const sessionIdsIn = (project: ProjectPlaces): string[] => namesIn(project.sessions).filter(isSessionId);

/** Newest first. A session that has lost its summary goes by its folder, so that it is not taken for an old one. */
export function sessionsOf(project: ProjectPlaces): { sessionId: string; activeAt: number }[] {
  const activeAt = (id: string) => modifiedAt(project.summary(id)) || modifiedAt(join(project.sessions, id));
  return sessionIdsIn(project)
    .map((sessionId) => ({ sessionId, activeAt: activeAt(sessionId) }))
    .sort((a, b) => b.activeAt - a.activeAt);
}

export function wasAnotherAtWork(project: ProjectPlaces, ownId: string, since: string): boolean {
  return sessionsOf(project).some(({ sessionId, activeAt }) => {
    if (sessionId === ownId) return false;
    if (activeAt > Date.parse(since)) return true;
    return Date.now() - activeAt < LONGEST_SILENCE_MS && readSummary(project, sessionId)?.isInTurn === true;
  });
}
