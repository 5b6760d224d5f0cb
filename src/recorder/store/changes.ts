// Turns what a scan found into the journal's changes, each with the time at which it happened.
import { type Stats, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { isWithin } from '../../model/paths.js';
import { type JournalChange, sameVersion } from '../../sources/recorder/entries.js';
import { versionOf } from '../../sources/recorder/manifest.js';
import { hasCoarseTimes, type Suspect } from './scan.js';

/** A file's time is believed only if it lies between the two snapshots, give or take this. */
const CLOCK_SLACK_MS = 50;

/** `since` is when the last snapshot began. A file that was not watched then only looks new, so it is no change. */
export function changesOf(
  suspects: Suspect[],
  newlyWatched: Set<string>,
  root: string,
  since: string,
): JournalChange[] {
  const earliest = Date.parse(since) - CLOCK_SLACK_MS;
  return suspects.flatMap(({ path, before, after, stats, isIgnored }) => {
    const versions = { before: before && versionOf(before), after: after && versionOf(after) };
    if (newlyWatched.has(path) || sameVersion(versions.before, versions.after)) return [];
    const dated = stats && stats.ctimeMs >= earliest ? stats : changedFolder(root, resolve(root, path), earliest);
    const isDated = dated && !hasCoarseTimes(dated) && dated.ctimeMs <= Date.now() + CLOCK_SLACK_MS;
    const at = isDated ? new Date(dated.ctimeMs).toISOString() : undefined;
    return { path, ...versions, at, ignored: isIgnored || undefined };
  });
}

/** A file that is gone has no time, and one that moved with its folder has an old one. A folder above it has the time. */
function changedFolder(root: string, file: string, earliest: number): Stats | null {
  for (
    let folder = dirname(file);
    isWithin(dirname(root), folder.replaceAll('\\', '/')) && folder !== dirname(folder);
    folder = dirname(folder)
  ) {
    const stats = attempt(() => statSync(folder));
    if (stats && stats.ctimeMs >= earliest) return stats;
  }
  return null;
}
