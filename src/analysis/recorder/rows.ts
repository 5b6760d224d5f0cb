// What is stored of a session's recording, for the commands that need files' contents.
import type { Scope } from '../../model/change.js';
import type { Author } from './authors.js';

export interface SeenChangeRow {
  position: number;
  path: string;
  at: string;
  author: Author;
  callId: string | null;
  scope: Scope;
  /** Null where there was no file. */
  beforeId: string | null;
  beforeMode: number | null;
  afterId: string | null;
  afterMode: number | null;
}

/** A time in which every change was seen. */
export type Stretch = [since: string, until: string];

export interface RecordingRows {
  seenChanges: SeenChangeRow[];
  /** One row a session: its `WatchedPaths` and its list of `Stretch`, as JSON. */
  recordings: { watched: string; stretches: string }[];
}
