// What the recorder saw happen to a session's files, with their exact contents.
import type { Author } from '../analysis/recorder/authors.js';
import type { RecordingRows, SeenChangeRow, Stretch } from '../analysis/recorder/rows.js';
import { type WatchedPaths, watcherOf } from '../analysis/recorder/watched-paths.js';
import { groupBy } from '../collections.js';
import type { Scope } from '../model/change.js';
import { contentReader } from '../sources/recorder/contents.js';
import { isLink } from '../sources/recorder/entries.js';
import { RecorderPlaces } from '../sources/recorder/places.js';
import { selector } from './columns.js';
import type { Database } from './connect.js';

export interface RecordedFile {
  /** As `stat` gives it. */
  mode: number;
  /** The content of a symbolic link is its target. */
  isLink: boolean;
  /** Null if the content was too large to keep, has expired or is damaged. */
  read(): Buffer | null;
}

export interface RecordedChange {
  path: string;
  at: string;
  by: Author;
  callId: string | null;
  scope: Scope;
  /** Null where there was no file. */
  before: RecordedFile | null;
  after: RecordedFile | null;
}

export interface RecordedFiles {
  /** Every path that changed. */
  paths: string[];
  /** In order. A fork's begin with those of the session that it was forked from. */
  changesTo(path: string): RecordedChange[];
  changesBy(callId: string): RecordedChange[];
  /** Whether the path was watched all that time, with no gap. */
  sawAll(path: string, since: string, until: string): boolean;
  lastSnapshotAt: string;
}

const OF_SESSION = 'JOIN derived_sessions USING (session) WHERE session_id = ?';

/** Null for a session that was not recorded. `data` is ccsleuth's data folder. */
export function recordedFiles(db: Database, data: string, sessionId: string): RecordedFiles | null {
  const [recording] = selector<RecordingRows['recordings'][number]>(
    db,
    ['watched', 'stretches'],
    `FROM derived_recordings ${OF_SESSION}`,
  )(sessionId);
  if (!recording) return null;
  const watched: WatchedPaths = JSON.parse(recording.watched);
  const stretches: Stretch[] = JSON.parse(recording.stretches);
  const rows = selector<Omit<SeenChangeRow, 'position'>>(
    db,
    ['path', 'at', 'author', 'callId', 'scope', 'beforeId', 'beforeMode', 'afterId', 'afterMode'],
    `FROM derived_seen_changes ${OF_SESSION} ORDER BY position`,
  )(sessionId);

  const ids = rows.flatMap(({ beforeId, afterId }) => [beforeId, afterId]).filter((id) => id !== null);
  const read = contentReader(new RecorderPlaces(data).project(watched.project), ids);
  const fileOf = (id: string | null, mode: number | null): RecordedFile | null =>
    id === null || mode === null ? null : { mode, isLink: isLink({ id, mode }), read: () => read(id) };
  const changes = rows.map(({ path, at, author, callId, scope, ...row }): RecordedChange => {
    const [before, after] = [fileOf(row.beforeId, row.beforeMode), fileOf(row.afterId, row.afterMode)];
    return { path, at, by: author, callId, scope, before, after };
  });
  const byPath = groupBy(changes, ({ path }) => path);
  const byCall = groupBy(changes, ({ callId }) => callId);
  const watches = watcherOf(watched);
  return {
    paths: [...byPath.keys()],
    changesTo: (path) => byPath.get(path) ?? [],
    changesBy: (callId) => byCall.get(callId) ?? [],
    sawAll: (path, since, until) => watches(path) && stretches.some(([from, to]) => from <= since && until <= to),
    lastSnapshotAt: stretches.at(-1)?.[1] ?? '',
  };
}
