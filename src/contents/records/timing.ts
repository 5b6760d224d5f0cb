// What the time at which a file was last written says.
import { posix } from 'node:path';
import type { ProjectDisk } from '../../sources/project/disk.js';

/** A file's time comes from a coarser clock than a transcript's. */
const CLOCK_SLACK_MS = 20;

export type Timing = 'earlier' | 'during' | 'later' | 'unknown';

/** When the file was last written, against a stretch of time. If it is gone, its folder may show when it went. */
export function lastWrite(disk: ProjectDisk | null, path: string, start: string, end: string): Timing {
  const entry = disk?.at(path);
  if (entry?.kind === 'file') return timingOf(entry.writtenAt, start, end);
  const folder = entry?.kind === 'absent' ? disk?.at(posix.dirname(path)) : undefined;
  const timing = folder?.kind === 'folder' ? timingOf(folder.writtenAt, start, end) : 'unknown';
  return timing === 'later' ? 'unknown' : timing;
}

export function timingOf(writtenAt: number, start: string, end: string): Timing {
  // Some file systems and archives drop the fraction of a second.
  const latest = writtenAt + (writtenAt % 1000 === 0 ? 999 : CLOCK_SLACK_MS);
  if (latest < Date.parse(start)) return 'earlier';
  return writtenAt <= Date.parse(end) + 1 ? 'during' : 'later';
}
