// What a project's files held at the last snapshot of each recorded session.
import { readdirSync, readFileSync } from 'node:fs';
import { attempt } from '../../attempt.js';
import { compareText } from '../../collections.js';
import { wholePath } from '../../model/paths.js';
import type { RecordedVersion } from './entries.js';
import { filesOf, readManifest, versionOf } from './manifest.js';
import type { ProjectPlaces } from './places.js';

const MOST_SESSIONS = 20;

export interface LastFile {
  sessionId: string;
  at: string;
  path: string;
  version: RecordedVersion;
}

/** Newest first. */
export function lastFiles(project: ProjectPlaces, isWanted: (path: string) => boolean): LastFile[] {
  const sessions = (attempt(() => readdirSync(project.sessions)) ?? []).flatMap((sessionId) => {
    const summary = attempt(() => JSON.parse(readFileSync(project.summary(sessionId), 'utf8')));
    return summary ? { sessionId, at: String(summary.startedAt), root: String(summary.project) } : [];
  });
  sessions.sort((a, b) => compareText(b.at, a.at));
  return sessions.slice(0, MOST_SESSIONS).flatMap(({ sessionId, at, root }) => {
    const manifest = readManifest(project.manifest(sessionId));
    return (manifest ? filesOf(manifest) : []).flatMap(({ name, row }) => {
      const path = wholePath(root, name);
      return isWanted(path) ? { sessionId, at, path, version: versionOf(row) } : [];
    });
  });
}
