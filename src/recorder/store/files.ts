// The store holds secrets, so everything in it is made for its owner alone.
import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../attempt.js';
import { whenReleased } from '../../held-open.js';
import { ENTRY_TYPE, type JournalEntry } from '../../sources/recorder/entries.js';
import { type RecorderPlaces, STORE_FORMAT } from '../../sources/recorder/places.js';

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** A reader sees the old content or the new, even if the writer is killed. */
export function replaceFile(file: string, content: string | Buffer, mode = 0o600): void {
  makeFolder(dirname(file));
  const draft = `${file}.${process.pid}.draft`;
  try {
    writeFileSync(draft, content, { mode });
    whenReleased(file, () => renameSync(draft, file));
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Null when the file is missing or damaged. */
export function readJson<Content>(file: string): Content | null {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return null;
  }
}

/** Empty when there is no such folder. */
export const namesIn = (folder: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];

/** 0 when there is no such file. */
export const modifiedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** What cannot be read, or goes while it is counted, is left out. */
export function bytesIn(path: string): number {
  const stats = attempt(() => lstatSync(path));
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return (attempt(() => readdirSync(path)) ?? []).reduce((sum, name) => sum + bytesIn(join(path, name)), 0);
}

/** At most the last `limit` bytes from `start` on, and where in the file they begin. */
export function readTail(file: string, start: number, limit: number): { bytes: Buffer; start: number } {
  const handle = openSync(file, 'r');
  try {
    const { size } = fstatSync(handle);
    const from = Math.max(start > size ? 0 : start, size - limit);
    const bytes = Buffer.alloc(size - from);
    return { bytes: bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, from)), start: from };
  } finally {
    closeSync(handle);
  }
}

/** In the form of a UUID. It is no secret, and loading `node:crypto` would take a fifth of the time before a command. */
const randomId = () =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', () => Math.floor(Math.random() * 16).toString(16));

export const stampFor = (sessionId: string) => ({ sessionId, id: randomId(), timestamp: new Date().toISOString() });

export function appendEntry(places: RecorderPlaces, entry: JournalEntry): void {
  makeFolder(places.journals);
  const file = places.journal(entry.sessionId);
  // A full disk may have left half a line, which must not swallow this one.
  const ending = existsSync(file) ? readTail(file, 0, 1).bytes.toString() : '';
  const line = JSON.stringify({ type: ENTRY_TYPE, format: STORE_FORMAT, ...entry });
  appendFileSync(file, `${ending === '' || ending === '\n' ? '' : '\n'}${line}\n`, { mode: 0o600 });
}

export function appendGap(places: RecorderPlaces, sessionId: string, project: string, reason: string): void {
  appendEntry(places, { kind: 'gap', ...stampFor(sessionId), project, reason });
}
