// Removes what ccsleuth holds of sessions outside the database, for `forget`.
import { rmSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { isSessionId, type RecorderPlaces } from '../sources/recorder/places.js';
import { removeRun, type SavedRun } from './clean-up/replaced.js';
import { type CleanUpFailure, changeReport, Steps } from './clean-up/report.js';
import { recordedSessions, type StoredProject, storedProjects } from './clean-up/survey.js';
import { sweep } from './clean-up/sweep.js';
import { CONTENT_DAYS, cutoffOf } from './store/limits.js';
import { sessionIdsIn } from './store/sessions.js';

/**
 * Removes the sessions' journals, every content that no other session has seen, and the runs' saved copies. Returns
 * what could not be done.
 */
export function forgetOutsideDatabase(
  places: RecorderPlaces,
  sessionIds: string[],
  runs: SavedRun[],
): CleanUpFailure[] {
  const ids = new Set(sessionIds.filter(isSessionId));
  const steps = new Steps();
  for (const stored of projectsOf(places, ids)) {
    const { name } = stored.project;
    steps.run(name, () => {
      sweep(places, stored, { cutoff: 0, isDone: ({ sessionId }) => ids.has(sessionId) });
      // The report names the project's files.
      changeReport(places, ({ failures, dropped }) => ({
        failures: failures.filter(({ folder }) => folder !== name),
        dropped: dropped.filter(({ project }) => project !== name),
      }));
    });
  }
  // The journals say where the contents are, so they stay for another try.
  if (steps.failures.length > 0) return steps.failures;
  steps.run(places.store, () => {
    for (const id of ids) for (const file of [places.journal(id), places.hookState(id)]) rmSync(file, { force: true });
  });
  for (const run of runs) steps.run(run.folder, () => removeRun(run));
  return steps.failures;
}

function projectsOf(places: RecorderPlaces, ids: Set<string>): StoredProject[] {
  // The journal of an expired session outlives its contents, and is no reason to keep any.
  const sessions = recordedSessions(places).filter(
    ({ sessionId, endedAt }) => ids.has(sessionId) || endedAt > cutoffOf(CONTENT_DAYS),
  );
  return storedProjects(places, sessions).filter(
    (stored) =>
      stored.sessions.some(({ sessionId }) => ids.has(sessionId)) ||
      attempt(() => sessionIdsIn(stored.project))?.some((id) => ids.has(id)),
  );
}
