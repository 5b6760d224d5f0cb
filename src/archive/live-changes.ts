// The changes to some files as they can be known now. The stored rows lack what only the files' times tell.

import { posix } from 'node:path';
import { AFTER_LAST_RECORD_MS } from '../investigation/investigation.js';
import { changeLister, changeRow, outsideChanges } from '../investigation/listed-changes.js';
import { isWithin } from '../model/paths.js';
import { baseOf, pathspecMatcherOf } from '../model/pattern.js';
import { isFolder } from '../sources/project/files.js';
import { listingOf, modificationTime } from '../sources/project/listing.js';
import type { LiveHistories } from './live.js';
import type { Archive } from './queries.js';

/** Each is analysed again, which takes time. */
const MOST_SESSIONS = 5;

interface StoredSession {
  session_id: string;
  project: string;
  started_at: string;
  ended_at: string;
}

/** The newest sessions that were at work in their project when one of the files, folders or globs was last written. */
export function sessionsAtLastWrite(archive: Archive, patterns: string[]): string[] {
  const near = ({ project }: StoredSession) =>
    patterns.some((each) => isWithin(project, baseOf(each)) || isWithin(baseOf(each), project));
  const sessions = archive.query<StoredSession>('sessions', { since: null, until: null }).filter(near);
  // A folder above the projects may be as large as the disk.
  const writes = patterns
    .filter((each) => sessions.some(({ project }) => isWithin(project, baseOf(each))))
    .flatMap(lastWritesOf);
  const wasAtWork = ({ project, started_at, ended_at }: StoredSession) =>
    writes.some(
      ([path, time]) =>
        Date.parse(started_at) <= time + 1000 &&
        time <= Date.parse(ended_at) + AFTER_LAST_RECORD_MS &&
        isWithin(project, path),
    );
  return sessions.filter(wasAtWork).map(({ session_id }) => session_id);
}

/** Of a file that is gone, the time of its folder. */
function lastWritesOf(pattern: string): [string, number][] {
  if (isFolder(baseOf(pattern))) {
    const matches = pathspecMatcherOf(pattern);
    return [...listingOf(baseOf(pattern), 0).files].filter(([path]) => matches(path));
  }
  const time = modificationTime(pattern) ?? modificationTime(posix.dirname(pattern));
  return time === null ? [] : [[pattern, time]];
}

/** Of the first few of the sessions, the changes by calls and those by no call. */
export function liveChanges(histories: LiveHistories, sessionIds: string[]) {
  const sessions = [...new Set(sessionIds)].slice(0, MOST_SESSIONS);
  const all = sessions.map((id) => histories.of(id));
  return {
    sessions,
    byCalls: all.flatMap(({ investigation, history }) => {
      const changesOf = changeLister(investigation, history);
      const own = investigation.calls.filter(({ call }) => investigation.session.owns(call.callId));
      return own.flatMap((each) =>
        changesOf(each).map((change) => ({
          call_id: each.call.callId,
          ...changeRow(change),
          reaches_all: Number(change.reachesAll),
        })),
      );
    }),
    outside: all.flatMap(({ investigation, history }) => {
      const { id: session_id, row } = investigation.session;
      return outsideChanges(investigation, history).map(({ ts, path, what }) => ({
        ts,
        session_id,
        project: row.project,
        path,
        change: what,
      }));
    }),
  };
}
