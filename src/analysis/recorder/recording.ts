import type { Run, SeenChange } from './authors.js';
import type { Coverage } from './coverage.js';
import type { Reach } from './reach.js';
import type { Timeline } from './timeline.js';

/** A session's journal, set against its transcript. */
export interface Recording {
  timeline: Timeline;
  coverage: Coverage;
  reach: Reach;
  watches(path: string): boolean;
  runs: Run[];
  /** In the order of their snapshots. */
  changes: SeenChange[];
}
