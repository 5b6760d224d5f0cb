// When Claude Code dies during a command, no hook takes the snapshot after it. This takes that one, late.
import { attempt } from '../attempt.js';
import { ProjectPlaces, type RecorderPlaces } from '../sources/recorder/places.js';
import { namesIn } from './store/files.js';
import { readSummary, sessionIdsIn } from './store/sessions.js';
import { takeSnapshot } from './store/snapshot.js';

/** A session that is merely still at work gets one more snapshot, which does no harm. It never fails. */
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
