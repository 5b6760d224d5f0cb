// Which paths a recording covers.
import { posix } from 'node:path';
import { isWithin } from '../../model/paths.js';
import type { SkipReason, Snapshot } from '../../sources/recorder/entries.js';
import { absolute } from './timeline.js';

/** All paths are absolute. */
export interface WatchedPaths {
  project: string;
  /** Folders of dependencies and caches, which are not watched and are nobody's work. */
  dependencies: string[];
  /** The other paths that are not watched. */
  skipped: string[];
  /** Watched although they are outside the project or inside a skipped folder. */
  alsoWatched: string[];
}

export function watchedPathsOf(snapshots: Snapshot[]): WatchedPaths {
  const all = (pathsOf: (snapshot: Snapshot) => string[] | undefined) => [
    ...new Set(snapshots.flatMap((snapshot) => pathsOf(snapshot)?.map((path) => absolute(snapshot, path)) ?? [])),
  ];
  const skippedAs = (...reasons: SkipReason[]) =>
    all(({ skipped }) => skipped?.filter(({ reason }) => reasons.includes(reason)).map(({ path }) => path));
  return {
    project: snapshots.at(-1)?.project ?? '',
    dependencies: skippedAs('dependencies'),
    // A large file is still watched. Only its content is missing.
    skipped: skippedAs('large-ignored-folder', 'unreadable', 'link'),
    alsoWatched: all(({ alsoWatched }) => alsoWatched),
  };
}

/** The test says whether every change to the path would have been seen. A glob or a folder counts by where it lies. */
export function watcherOf({ project, dependencies, skipped, alsoWatched }: WatchedPaths): (path: string) => boolean {
  const singles = new Set(alsoWatched);
  const unwatched = new Set([...dependencies, ...skipped]);
  return (path) => {
    if (singles.has(path)) return true;
    if (!isWithin(project, path)) return false;
    for (let each = path; each.length > project.length; each = posix.dirname(each)) {
      if (unwatched.has(each) || posix.basename(each) === '.git') return false;
    }
    return true;
  };
}
