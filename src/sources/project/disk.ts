// Reads the project's files as they are now. A link is read as a link, and never followed.

import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import type { Content } from '../../model/content.js';
import { ABSENT, holding } from '../../model/content.js';
import { foldersAbove, isWithin } from '../../model/paths.js';
import { MAX_FILE_BYTES } from './git/repository.js';
import { Relocation } from './relocation.js';
import { Spellings } from './spelling.js';

/** A regular file or a symbolic link. Times are in milliseconds. */
export interface DiskFile {
  kind: 'file';
  executable: boolean;
  /** Undefined for a link. */
  permissions: number | undefined;
  writtenAt: number;
  /** 0 where the file system does not keep it. */
  madeAt: number;
  size: number;
  /** Null if it cannot be read. */
  read(): Content | null;
}

export type DiskEntry =
  DiskFile | { kind: 'absent' } | { kind: 'folder'; writtenAt: number; permissions: number } | { kind: 'other' };

const MOST_FILES_LISTED = 100_000;
const CHUNK_BYTES = 2 ** 20;
const NOT_LISTED = ['.git', 'node_modules'];

export const relativeTo = (folder: string, path: string): string => path.slice(folder.length).replace(/^\//, '');

export function entryAt(path: string): DiskEntry {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'absent' };
    if (stats.isDirectory()) return { kind: 'folder', writtenAt: stats.mtimeMs, permissions: stats.mode & 0o777 };
    if (!stats.isFile() && !stats.isSymbolicLink()) return { kind: 'other' };
    return {
      kind: 'file',
      executable: stats.isFile() && (stats.mode & 0o100) !== 0,
      permissions: stats.isFile() ? stats.mode & 0o777 : undefined,
      writtenAt: stats.mtimeMs,
      madeAt: stats.birthtimeMs,
      size: stats.size,
      read: () => attempt(() => contentAt(path, stats)) ?? null,
    };
  } catch (error) {
    // A file stands where one of its folders would be.
    return { kind: (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? 'absent' : 'other' };
  }
}

function contentAt(path: string, stats: Stats): Content {
  if (stats.isSymbolicLink()) return { exists: true, bytes: readlinkSync(path, 'buffer'), isLink: true };
  if (stats.size <= MAX_FILE_BYTES) return holding(readFileSync(path));
  const [hash, chunk, handle] = [createHash('sha1'), Buffer.alloc(CHUNK_BYTES), openSync(path, 'r')];
  try {
    for (let length = readSync(handle, chunk); length > 0; length = readSync(handle, chunk))
      hash.update(chunk.subarray(0, length));
  } finally {
    closeSync(handle);
  }
  return { exists: true, bytes: hash.digest(), heldIn: path };
}

export const isPlainFile = (entry: DiskEntry): boolean => entry.kind === 'file' && entry.permissions !== undefined;

/** As `contentOf`, but a folder counts as no file: a file can go there once the folder is empty. */
export const fileContentOf = (entry: DiskEntry): Content | null =>
  entry.kind === 'folder' ? ABSENT : contentOf(entry);

/** Null for a folder, a device, or a file that cannot be read. */
export function contentOf(entry: DiskEntry): Content | null {
  if (entry.kind === 'absent') return { exists: false };
  return entry.kind === 'file' ? entry.read() : null;
}

/** Whether a link or a device stands where one of the path's folders in the project should be. */
export function isBehindLink(project: string, path: string, at = entryAt): boolean {
  const folders = foldersAbove(path).filter((folder) => folder !== project && isWithin(project, folder));
  return folders.some((folder) => !['folder', 'absent'].includes(at(folder).kind) && !isPlainFile(at(folder)));
}

/** Looks at each path once, so that a whole plan rests on one view of the files. A file has one spelling here. */
export class ProjectDisk {
  readonly spellings = new Spellings();
  private readonly entries = new Map<string, DiskEntry>();

  constructor(readonly relocation = Relocation.NONE) {}

  /** On Windows a session may have been started in `Shop` where the disk says `shop`. That is taken as a move. */
  static of(project: string, relocation = Relocation.NONE): ProjectDisk {
    const spelled = relocation === Relocation.NONE ? new Spellings().onDisk(project) : project;
    return new ProjectDisk(spelled === project ? relocation : new Relocation(project, spelled));
  }

  readonly at = (path: string): DiskEntry => {
    const real = this.relocation.onDisk(path);
    const entry =
      this.entries.get(path) ??
      (this.spellings.onDisk(real) === real ? readingOnce(entryAt(real)) : { kind: 'absent' });
    this.entries.set(path, entry);
    return entry;
  };

  /** The recorded path, with each name as its folder lists it. */
  spelled(path: string): string {
    const { onDisk, asRecorded } = this.relocation;
    return asRecorded(this.spellings.onDisk(onDisk(path)));
  }

  namesIn(folder: string): string[] {
    try {
      return readdirSync(this.relocation.onDisk(folder));
    } catch {
      return [];
    }
  }

  filesUnder(top: string): string[] {
    const files: string[] = [];
    const folders = [top];
    for (const folder of folders) {
      if (files.length > MOST_FILES_LISTED) break;
      for (const name of this.namesIn(folder).filter((each) => !NOT_LISTED.includes(each))) {
        const path = posix.join(folder, name);
        (this.at(path).kind === 'folder' ? folders : files).push(path);
      }
    }
    return files;
  }
}

function readingOnce(entry: DiskEntry): DiskEntry {
  if (entry.kind !== 'file') return entry;
  // Undefined until it is read; null if it cannot be.
  let content: Content | null | undefined;
  const read = () => {
    if (content === undefined) content = entry.read();
    return content;
  };
  return { ...entry, read };
}
