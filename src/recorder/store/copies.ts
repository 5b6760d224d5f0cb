// Makes, recognises and removes the copies of large files. Where the file system can clone, a copy takes no time or room.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { copiesOf, copyOf, copyPrefix, versionInCopy } from '../../sources/recorder/copies.js';
import { unkeptId } from '../../sources/recorder/entries.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { bytesIn, makeFolder, namesIn } from './files.js';

const CHUNK_BYTES = 1024 * 1024;

export const hasCopy = (project: ProjectPlaces, path: string, id: string): boolean =>
  existsSync(copyOf(project, path, id));

/** `isAsSeen` tells whether the file is still the version `id`. False if it is not, or cannot be copied. */
export function makeCopy(project: ProjectPlaces, path: string, id: string, isAsSeen: (now: Stats) => boolean): boolean {
  makeFolder(copiesOf(project));
  const draft = join(copiesOf(project), 'draft');
  const isMade = attempt(() => {
    if (!lstatSync(path).isFile()) return false;
    copyFileSync(path, draft, constants.COPYFILE_FICLONE);
    chmodSync(draft, 0o600);
    if (!isAsSeen(lstatSync(path))) return false;
    renameSync(draft, copyOf(project, path, id));
    return true;
  });
  rmSync(draft, { force: true });
  return isMade === true;
}

/** A file that has been put back from a copy has a new time, but gets that copy's id, so the history sees it is back. */
export function idOfUnkept(project: ProjectPlaces, path: string, { size, mtimeMs, ctimeMs }: Stats): string {
  const prefix = copyPrefix(path);
  for (const name of namesIn(copiesOf(project))) {
    const version = name.startsWith(prefix) ? versionInCopy(name) : null;
    if (version?.size === size && attempt(() => haveSameBytes(path, join(copiesOf(project), name)))) return version.id;
  }
  // Other bytes can come with the same size and time, as from `cp -p`.
  const id = unkeptId(size, mtimeMs);
  return hasCopy(project, path, id) ? unkeptId(size, ctimeMs) : id;
}

function haveSameBytes(first: string, second: string): boolean {
  const files: { handle: number; chunk: Buffer }[] = [];
  try {
    for (const path of [first, second]) files.push({ handle: openSync(path, 'r'), chunk: Buffer.alloc(CHUNK_BYTES) });
    for (;;) {
      const [a, b] = files.map(({ handle, chunk }) => chunk.subarray(0, readSync(handle, chunk))) as [Buffer, Buffer];
      if (!a.equals(b)) return false;
      if (a.length === 0) return true;
    }
  } finally {
    for (const { handle } of files) closeSync(handle);
  }
}

/** Keeps the copies that `isWanted` accepts, and returns the bytes that each version takes. */
export function keepOnlyCopies(project: ProjectPlaces, isWanted: (id: string) => boolean): Map<string, number> {
  const kept = new Map<string, number>();
  for (const name of namesIn(copiesOf(project))) {
    const [file, id] = [join(copiesOf(project), name), versionInCopy(name)?.id];
    if (id && isWanted(id)) kept.set(id, (kept.get(id) ?? 0) + bytesIn(file));
    else rmSync(file, { force: true, recursive: true });
  }
  return kept;
}
