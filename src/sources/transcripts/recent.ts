// Tells the files that can matter to a report on recent days from those that cannot.
import { closeSync, openSync } from 'node:fs';
import { attempt } from '../../attempt.js';
import { bytesAt } from '../files/bytes.js';
import type { Source } from './find.js';
import { sessionByPath } from './layout.js';

const TAIL_BYTES = 4096;

/**
 * Of the `unread` files, those whose whole session ended before `since`. A session is kept together because what a
 * call did can depend on any earlier one.
 */
export function endedBefore(since: string, unread: Source[], all: Source[]): Set<Source> {
  const sinceMs = Date.parse(since);
  // Only a transcript dates its session. The other files go with it, however new they are.
  const isNew = ({ kind, modified }: Source) => kind === 'transcript' && modified >= sinceMs;
  const recentSessions = new Set(all.filter(isNew).map(({ path }) => sessionByPath(path)));
  const candidates = unread
    .filter(({ kind }) => kind !== 'history')
    .map((source) => {
      const tail = source.kind === 'transcript' ? (attempt(() => tailOf(source)) ?? '') : '';
      const sessions = [sessionByPath(source.path), ...valuesOf(/"sessionId": ?"([^"]+)"/g, tail)];
      // A copy or an unpacked archive can give a file an older date than its last record has.
      const hasRecentRecord = valuesOf(/"timestamp": ?"([^"]+)"/g, tail).some((ts) => Date.parse(ts) >= sinceMs);
      if (isNew(source) || hasRecentRecord) for (const session of sessions) recentSessions.add(session);
      return { source, sessions };
    });
  const ended = candidates.filter(({ sessions }) => !sessions.some((session) => recentSessions.has(session)));
  return new Set(ended.map(({ source }) => source));
}

const valuesOf = (field: RegExp, text: string): string[] => [...text.matchAll(field)].map(([, value = '']) => value);

function tailOf({ path, size }: Source): string {
  const fd = openSync(path, 'r');
  try {
    return bytesAt(fd, Math.max(0, size - TAIL_BYTES), TAIL_BYTES).toString('latin1');
  } finally {
    closeSync(fd);
  }
}
