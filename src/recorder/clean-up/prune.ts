// Keeps the store within its limits of age and size. A project whose clean-up fails keeps all that it has.

import { existsSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { groupBy } from '../../collections.js';
import { DAY_MS } from '../../model/time/bounds.js';
import type { ProjectPlaces, RecorderPlaces } from '../../sources/recorder/places.js';
import { bytesIn, modifiedAt, namesIn, replaceFile } from '../store/files.js';
import { CONTENT_DAYS, cutoffOf, JOURNAL_DAYS, MAX_STORE_BYTES } from '../store/limits.js';
import { keepOnly } from '../store/repack.js';
import { readSummary, sessionIdsIn } from '../store/sessions.js';
import { removeOldCopies } from './replaced.js';
import { changeReport, type Dropped, noteEnd, noteStart, type Report, Steps } from './report.js';
import { type Holdings, type RankedVersion, versionsToDrop } from './size-limit.js';
import { recordedSessions, storedProjects } from './survey.js';
import { sweep, waitingForLock } from './sweep.js';

export interface Pruned extends Report {
  expiredSessions: number;
  /** Runs of `recover --apply` whose saved copies went. */
  expiredRuns: number;
}

const MOST_PATHS_NAMED = 100;

const lastPruned = (places: RecorderPlaces) => join(places.store, 'last-pruned');

export const isPruneDue = (places: RecorderPlaces): boolean => Date.now() - modifiedAt(lastPruned(places)) > DAY_MS;

export function prune(places: RecorderPlaces, { days = CONTENT_DAYS, maxBytes = MAX_STORE_BYTES } = {}): Pruned {
  const cutoff = cutoffOf(days);
  const steps = new Steps();
  const expiredRuns = steps.run(places.replaced, () => removeOldCopies(places, cutoff)) ?? 0;
  const pruned: Pruned = { failures: steps.failures, dropped: [], expiredSessions: 0, expiredRuns };
  if (!existsSync(places.store)) return pruned;

  steps.run(places.store, () => {
    noteStart(places);
    replaceFile(lastPruned(places), '');
    const { holdings, expiredSessions } = expire(places, cutoff, steps);
    pruned.expiredSessions = expiredSessions;
    pruned.dropped = fitWithin(places, holdings, maxBytes, steps);
  });
  steps.run(places.store, () => {
    changeReport(places, ({ dropped }) => ({
      failures: steps.failures,
      dropped: dropped.filter(({ at }) => Date.parse(at) > cutoff),
    }));
    noteEnd(places);
  });
  return pruned;
}

/** Returns the holdings of the projects where it went well. */
function expire(places: RecorderPlaces, cutoff: number, steps: Steps) {
  const holdings: Holdings[] = [];
  const troubled: string[] = [];
  let expiredSessions = 0;
  for (const stored of storedProjects(places, recordedSessions(places))) {
    const { project, sessions } = stored;
    const swept = steps.run(project.name, () => {
      // Even after a failure: a try after the work on every prompt would keep the hook waiting.
      waitingForLock(project, () => attempt(() => resetGrowth(project)));
      return sweep(places, stored, { cutoff, isDone: ({ activeAt }) => activeAt <= cutoff });
    });
    if (swept) holdings.push({ project, held: swept.held });
    else troubled.push(...sessions.map(({ sessionId }) => sessionId));
    expiredSessions += swept?.removed ?? 0;
  }
  const spared = new Set(troubled.flatMap((id) => [places.journal(id), places.hookState(id)]));
  const journalCutoff = Math.min(cutoff, cutoffOf(JOURNAL_DAYS));
  for (const folder of [places.journals, places.hookStates]) {
    steps.run(folder, () => {
      const files = namesIn(folder).map((name) => join(folder, name));
      for (const file of files)
        if (!spared.has(file) && modifiedAt(file) < journalCutoff) rmSync(file, { force: true });
    });
  }
  return { holdings, expiredSessions };
}

function resetGrowth(project: ProjectPlaces): void {
  for (const sessionId of sessionIdsIn(project)) {
    const summary = readSummary(project, sessionId);
    if (!summary?.bytesSincePrune) continue;
    const file = project.summary(sessionId);
    // The file's time says when the session was last active.
    const activeAt = new Date(modifiedAt(file));
    replaceFile(file, JSON.stringify({ ...summary, bytesSincePrune: 0 }));
    utimesSync(file, activeAt, activeAt);
  }
}

/** A project whose clean-up failed does not count, or the others would pay for what it cannot give up. */
function fitWithin(places: RecorderPlaces, holdings: Holdings[], maxBytes: number, steps: Steps): Dropped[] {
  steps.run(places.projects, () => dropOldestBundles(holdings, maxBytes / 4));
  const manifestBytes = holdings.reduce((sum, { project }) => sum + bytesIn(project.sessions), 0);
  // However many sessions there are, their lists of files must not squeeze out the contents.
  const room = Math.max(maxBytes / 2, maxBytes - manifestBytes);
  const byProject = groupBy(versionsToDrop(holdings, room), ({ project }) => project);
  return [...byProject].flatMap(
    ([project, versions]) => steps.run(project.name, () => drop(places, project, versions)) ?? [],
  );
}

function dropOldestBundles(holdings: Holdings[], room: number): void {
  const folders = holdings.flatMap(({ project }) => sessionIdsIn(project).map((id) => project.bundles(id)));
  const bundles = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  let left = room;
  for (const bundle of bundles.sort((a, b) => modifiedAt(b) - modifiedAt(a))) {
    if (bytesIn(bundle) <= left) left -= bytesIn(bundle);
    else rmSync(bundle, { force: true });
  }
}

function drop(places: RecorderPlaces, project: ProjectPlaces, versions: RankedVersion[]): Dropped[] {
  const ids = new Set(versions.map(({ id }) => id));
  waitingForLock(project, () => keepOnly(project, (id) => !ids.has(id)));
  const rows = [...groupBy(versions, ({ kind }) => kind)].map(([kind, ofKind]): Dropped => {
    const paths = [...new Set(ofKind.flatMap((version) => [...version.paths]))];
    return {
      project: project.name,
      kind,
      versions: ofKind.length,
      bytes: ofKind.reduce((sum, { bytes }) => sum + bytes, 0),
      paths: paths.slice(0, MOST_PATHS_NAMED),
      files: paths.length,
      at: new Date().toISOString(),
    };
  });
  // Noted at once, since the run may be killed at the next project.
  changeReport(places, (report) => ({ ...report, dropped: [...rows, ...report.dropped] }));
  return rows;
}
