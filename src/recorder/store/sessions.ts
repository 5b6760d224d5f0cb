// What the store notes of each session in a project, apart from its manifest.
import type { ProjectPlaces } from '../../sources/recorder/places.js';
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

/** A session that was killed stays "in a turn", so that is believed for only so long. */
const LONGEST_SILENCE_MS = 10 * 60 * 1000;

export const readSummary = (project: ProjectPlaces, sessionId: string): Summary | null =>
  readJson<Summary>(project.summary(sessionId));

/** Newest first. */
export function sessionsOf(project: ProjectPlaces): { sessionId: string; activeAt: number }[] {
  return namesIn(project.sessions)
    .map((sessionId) => ({ sessionId, activeAt: modifiedAt(project.summary(sessionId)) }))
    .sort((a, b) => b.activeAt - a.activeAt);
}

export function wasAnotherAtWork(project: ProjectPlaces, ownId: string, since: string): boolean {
  return sessionsOf(project).some(({ sessionId, activeAt }) => {
    if (sessionId === ownId) return false;
    if (activeAt > Date.parse(since)) return true;
    return Date.now() - activeAt < LONGEST_SILENCE_MS && readSummary(project, sessionId)?.isInTurn === true;
  });
}
