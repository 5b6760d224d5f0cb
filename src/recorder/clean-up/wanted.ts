// The versions of files that a project's sessions still have a use for. All else is deleted, so this reads strictly.
import { existsSync } from 'node:fs';
import type { Snapshot } from '../../sources/recorder/entries.js';
import { readWholeJournal } from '../../sources/recorder/journal-file.js';
import { childOf, FIELD, type ManifestRow, readManifest } from '../../sources/recorder/manifest.js';
import type { ProjectPlaces, RecorderPlaces } from '../../sources/recorder/places.js';
import { readSummary } from '../store/sessions.js';

export interface WantedVersion {
  /** The files that held it. Each is relative to the project, or absolute. */
  paths: Set<string>;
  /** The last snapshot that names it. */
  namedAt: number;
  /** When the last of those files may still have held it. */
  heldUntil: number;
}

const CONTENT_ID = /^(?:[0-9a-f]{40}$|unkept:)/;

const timeOf = (snapshot: Snapshot) => Date.parse(snapshot.timestamp);

/** By content id: what the sessions' files held at their last snapshots, and what they have held since `cutoff`. */
export function wantedVersions(
  places: RecorderPlaces,
  project: ProjectPlaces,
  sessionIds: string[],
  cutoff: number,
): Map<string, WantedVersion> {
  const wanted = new Map<string, WantedVersion>();
  const want = (id: string, path: string, namedAt: number, heldUntil = namedAt) => {
    const version = wanted.get(id) ?? { paths: new Set(), namedAt, heldUntil };
    version.paths.add(path);
    version.namedAt = Math.max(version.namedAt, namedAt);
    version.heldUntil = Math.max(version.heldUntil, heldUntil);
    wanted.set(id, version);
  };

  const sessions = sessionIds.map((id) => ({ id, snapshots: snapshotsOf(places, project, id) }));
  const times = sessions.flatMap(({ snapshots }) => snapshots.map(timeOf)).sort((a, b) => a - b);
  for (const { id, snapshots } of sessions) {
    for (const snapshot of snapshots.filter((each) => timeOf(each) > cutoff)) {
      for (const { path, before, after } of snapshot.changes) {
        for (const version of [before, after]) if (version) want(version.id, path, timeOf(snapshot));
      }
    }
    // Nobody watched the files from the session's end until the next snapshot of the project.
    const endedAt = snapshots.map(timeOf).at(-1) ?? 0;
    const nextLookAt = times.find((time) => time > endedAt) ?? Date.now();
    for (const { path, row } of lastFilesOf(project, id)) want(row[FIELD.id], path, endedAt, nextLookAt);
  }
  return wanted;
}

function snapshotsOf(places: RecorderPlaces, project: ProjectPlaces, sessionId: string): Snapshot[] {
  const snapshots = readWholeJournal(places, sessionId).filter((entry) => entry.kind === 'snapshot');
  // The summary is written after the journal's line, so that line must be there.
  const last = readSummary(project, sessionId)?.snapshotId;
  if (last && !snapshots.some(({ id }) => id === last))
    throw new Error(`${places.journal(sessionId)} is missing or cut short`);
  return snapshots;
}

function lastFilesOf(project: ProjectPlaces, sessionId: string): { path: string; row: ManifestRow }[] {
  const file = project.manifest(sessionId);
  // The session's first snapshot was never finished.
  if (!existsSync(file) && !existsSync(project.summary(sessionId))) return [];
  const manifest = readManifest(file);
  const folders = manifest && [...manifest.folders, { path: '', files: manifest.singleFiles }];
  const isWhole = (rows: ManifestRow[]) => Array.isArray(rows) && rows.every((row) => CONTENT_ID.test(row?.[FIELD.id]));
  if (!folders?.every((folder) => isWhole(folder?.files))) throw new Error(`${file} is missing or damaged`);
  return folders.flatMap(({ path, files }) => files.map((row) => ({ path: childOf(path, row[FIELD.name]), row })));
}
