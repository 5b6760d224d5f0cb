// Which files are past the limits. A session goes as a whole, since half of one would give wrong answers.
import { groupBy } from '../../collections.js';
import { isTranscript, sessionByPath } from '../../sources/transcripts/layout.js';
import { bytesTakenBy, type KeptCopy, type Original } from './copies.js';
import { cleanupDaysOf, GIGABYTE, isOff, isOlderThan, type KeepPolicy } from './limits.js';

interface SessionFiles<File> {
  files: File[];
  lastWritten: number;
}

/** Newest first. */
export function bySession<File extends Original>(all: File[]): SessionFiles<File>[] {
  const newest = (files: File[]) => files.reduce((latest, { modified }) => Math.max(latest, modified), 0);
  return [...groupBy(all, ({ path }) => sessionByPath(path)).values()]
    .map((files) => ({ files, lastWritten: newest(files.filter(({ path }) => isTranscript(path))) || newest(files) }))
    .sort((a, b) => b.lastWritten - a.lastWritten);
}

export function tooOld(copies: KeptCopy[], policy: KeepPolicy): KeptCopy[] {
  const isPastCleanup = ({ path, modified }: KeptCopy) => {
    const days = cleanupDaysOf(policy, path);
    // People write 0 for "never" too, and Claude Code now rejects it. It stops new copies, but removes none.
    return days > 0 && isOlderThan(days, modified);
  };
  return bySession(copies).flatMap(({ files, lastWritten }) =>
    isOff(policy) || isOlderThan(policy.days, lastWritten) ? files : files.filter(isPastCleanup),
  );
}

/** `upTo` is when the newest of the sessions that gave way to newer ones was last written, or 0 if none did. */
export function tooMany(copies: KeptCopy[], { gigabytes }: KeepPolicy): { excess: KeptCopy[]; upTo: number } {
  const limit = gigabytes * GIGABYTE;
  const excess: KeptCopy[][] = [];
  let [total, upTo] = [0, 0];
  for (const { files, lastWritten } of bySession(copies)) {
    const bytes = bytesTakenBy(files);
    // A session that could never fit must not push the others out.
    if (bytes <= limit) total += bytes;
    if (total > limit) upTo ||= lastWritten;
    if (bytes > limit || total > limit) excess.push(files.filter(({ isShared }) => !isShared));
  }
  return { excess: excess.flat(), upTo };
}
