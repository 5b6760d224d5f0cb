// The project's files as they are now, and what the times at which they were last written say.
import { posix } from 'node:path';
import type { Content } from './version.js';

/** A regular file or a symbolic link. Times are in milliseconds. */
export interface DiskFile {
  kind: 'file';
  executable: boolean;
  writtenAt: number;
  /** 0 where the file system does not keep it. */
  madeAt: number;
  /** Null if it is too large, or cannot be read. */
  read(): Content | null;
}

export type DiskEntry = DiskFile | { kind: 'absent' } | { kind: 'folder'; writtenAt: number } | { kind: 'other' };

export interface Disk {
  at(path: string): DiskEntry;
  namesIn(folder: string): string[];
}

/** A file's time comes from a coarser clock than a transcript's. */
const CLOCK_SLACK_MS = 20;

export type Timing = 'earlier' | 'during' | 'later' | 'unknown';

/** When the file was last written, against a stretch of time. If it is gone, its folder may show when it went. */
export function lastWrite(disk: Disk | null, path: string, start: string, end: string): Timing {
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

/** Null for a folder, a device, or a file that cannot be read. */
export function contentOf(entry: DiskEntry): Content | null {
  if (entry.kind === 'absent') return { exists: false };
  return entry.kind === 'file' ? entry.read() : null;
}
