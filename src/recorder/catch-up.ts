// The snapshots that commands take, because no hook does.
import { attempt } from '../attempt.js';
import { readJournal } from '../sources/recorder/journal-file.js';
import { ProjectPlaces, type RecorderPlaces } from '../sources/recorder/places.js';
import { namesIn } from './store/files.js';
import { readSummary, sessionIdsIn } from './store/sessions.js';
import { takeSnapshot } from './store/snapshot.js';

/**
 * When Claude Code dies during a command, the snapshot after it is missing. A session that is merely still at work gets
 * one more, which does no harm. It never fails.
 */
export function catchUp(places: RecorderPlaces, configFolder: string): void {
  for (const name of attempt(() => namesIn(places.projects)) ?? []) {
    const project = new ProjectPlaces(`${places.projects}/${name}`);
    for (const sessionId of attempt(() => sessionIdsIn(project)) ?? []) {
      const summary = readSummary(project, sessionId);
      if (!summary?.isInTurn) continue;
      const request = { sessionId, root: summary.project, configFolder, isFork: false };
      attempt(() => takeSnapshot(places, { ...request, occasion: { trigger: 'catch-up' } }, 'detached'));
    }
  }
}

/** For each side of a repair that no hook makes. It does nothing for a session that was not recorded, and never fails. */
export function snapshotAtRepair(places: RecorderPlaces, configFolder: string, sessionId: string): void {
  attempt(() => {
    const root = readJournal(places, sessionId).findLast((entry) => entry.kind === 'snapshot')?.project;
    if (!root || !readSummary(places.project(root), sessionId)) return;
    takeSnapshot(places, { sessionId, root, configFolder, isFork: false, occasion: { trigger: 'repair' } }, 'detached');
  });
}
