import type { AuthoredChange, Run } from './authors.js';
import type { RecordedTimes } from './recorded-times.js';
import type { Timeline } from './timeline.js';
import type { WatchedPaths } from './watched-paths.js';

/** A session's journal, set against its transcript. */
export interface Recording {
  timeline: Timeline;
  recordedTimes: RecordedTimes;
  watched: WatchedPaths;
  watches(path: string): boolean;
  runs: Run[];
  /** In the order of their snapshots. */
  changes: AuthoredChange[];
}
