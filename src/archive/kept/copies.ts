// The files in the kept folder: listing them, making them and removing them.
import {
  chmodSync,
  constants,
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip, gzipSync } from 'node:zlib';
import { attempt } from '../../attempt.js';
import { type KeptFiles, originalAt, PACKED_ENDING } from '../../sources/kept/places.js';

/** One of Claude Code's files. */
export interface Original {
  path: string;
  size: number;
  modified: number;
}

/** `path` and `modified` are the original's, and `size` is the copy's own. */
export interface KeptCopy extends Original {
  location: string;
  isPacked: boolean;
  /** It is a hard link, and so takes no room of its own. */
  isShared: boolean;
}

const OWNER_ONLY = { file: 0o600, folder: 0o700 };
/** A command may be waiting, so speed counts for more than the last few bytes. */
const GZIP_LEVEL = 3;
/** There are thousands of small backups, and setting up streams would take longer than compressing them. */
const SMALL_FILE_BYTES = 1024 * 1024;

/** The regular files at any depth. Links are not followed, and a folder that does not exist has none. */
export function filesUnder(folder: string): { path: string; stats: Stats }[] {
  if (!existsSync(folder) || !lstatSync(folder).isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = folder + sep + name;
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return filesUnder(path);
    return stats?.isFile() ? { path, stats } : [];
  });
}

function copiesIn(folder: string, ending: string): KeptCopy[] {
  return filesUnder(folder)
    .filter(({ path }) => path.endsWith(ending))
    .map(({ path: location, stats }) => ({
      path: originalAt(location.slice(folder.length, location.length - ending.length)),
      location,
      size: stats.size,
      modified: stats.mtimeMs,
      isPacked: ending === PACKED_ENDING,
      isShared: ending !== PACKED_ENDING && stats.nlink > 1,
    }));
}

export const plainCopies = (kept: KeptFiles): KeptCopy[] => copiesIn(kept.plain, '');
export const packedCopies = (kept: KeptFiles): KeptCopy[] => copiesIn(kept.packed, PACKED_ENDING);
export const allCopies = (kept: KeptFiles): KeptCopy[] => [...plainCopies(kept), ...packedCopies(kept)];

export const bytesTakenBy = (copies: KeptCopy[]): number =>
  copies.reduce((sum, { size, isShared }) => sum + (isShared ? 0 : size), 0);

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
}

/**
 * A link has the permissions of its original, which must not change, so it is the folders that keep others out. The
 * copy's folder must exist, and the copy must not.
 */
export function linkOrCopy(kept: KeptFiles, { path, modified }: Original): void {
  const copy = kept.plainCopyOf(path);
  try {
    linkSync(path, copy);
  } catch {
    const draft = draftIn(kept);
    copyFileSync(path, draft, constants.COPYFILE_FICLONE);
    // Some drives have no permissions.
    attempt(() => chmodSync(draft, OWNER_ONLY.file));
    putInPlace(draft, copy, modified);
  }
}

/** Replaces a plain copy by a compressed one, which holds `content` if that is given. */
export async function pack(kept: KeptFiles, copy: KeptCopy, content?: AsyncIterable<Buffer>): Promise<void> {
  const draft = draftIn(kept);
  // This is the only copy, so it must be on the disk before the plain one goes.
  const [writing, level] = [{ mode: OWNER_ONLY.file, flush: true }, { level: GZIP_LEVEL }];
  if (content || copy.size > SMALL_FILE_BYTES)
    await pipeline(content ?? createReadStream(copy.location), createGzip(level), createWriteStream(draft, writing));
  else writeFileSync(draft, gzipSync(readFileSync(copy.location), level), writing);
  putInPlace(draft, kept.packedCopyOf(copy.path), copy.modified);
  removeFile(kept, copy.location);
}

/** One name is enough, since runs take turns. What a stopped run left there is removed. */
export function draftIn(kept: KeptFiles): string {
  const draft = join(kept.folder, 'draft');
  rmSync(draft, { force: true });
  return draft;
}

function putInPlace(draft: string, location: string, modified: number): void {
  utimesSync(draft, modified / 1000, modified / 1000);
  move(draft, location);
}

export function move(from: string, to: string): void {
  makeFolder(dirname(to));
  renameSync(from, to);
}

/** With the folders that it leaves empty. */
export function removeFile(kept: KeptFiles, location: string): void {
  rmSync(location, { force: true });
  attempt(() => {
    for (let folder = dirname(location); folder !== kept.folder; folder = dirname(folder)) rmdirSync(folder);
  });
}
