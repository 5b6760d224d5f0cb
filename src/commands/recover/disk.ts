// Reads the project's files as they are now. A link is read as a link, and never followed.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { Disk, DiskEntry } from '../../analysis/recover/disk.js';
import { type Content, holding } from '../../analysis/recover/version.js';
import { foldersAbove, isWithin } from '../../model/paths.js';
import { MAX_FILE_BYTES } from '../../sources/project/git/repository.js';

const MOST_FILES_LISTED = 100_000;
const NOT_LISTED = ['.git', 'node_modules'];

export const relativeTo = (folder: string, path: string): string => path.slice(folder.length).replace(/^\//, '');

export function entryAt(path: string): DiskEntry {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'absent' };
    if (stats.isDirectory()) return { kind: 'folder', writtenAt: stats.mtimeMs };
    if (!stats.isFile() && !stats.isSymbolicLink()) return { kind: 'other' };
    return {
      kind: 'file',
      executable: stats.isFile() && (stats.mode & 0o100) !== 0,
      writtenAt: stats.mtimeMs,
      madeAt: stats.birthtimeMs,
      read: () => (stats.size > MAX_FILE_BYTES ? null : contentAt(path, stats.isSymbolicLink())),
    };
  } catch {
    return { kind: 'other' };
  }
}

function contentAt(path: string, isLink: boolean): Content | null {
  try {
    return isLink ? { exists: true, bytes: readlinkSync(path, 'buffer'), isLink } : holding(readFileSync(path));
  } catch {
    return null;
  }
}

/** Whether a link or a file stands where one of the path's folders in the project should be. */
export function isBehindLink(project: string, path: string, at = entryAt): boolean {
  const folders = foldersAbove(path).filter((folder) => folder !== project && isWithin(project, folder));
  return folders.some((folder) => !['folder', 'absent'].includes(at(folder).kind));
}

/** Looks at each path once, so that a whole plan rests on one view of the files. */
export class ProjectDisk implements Disk {
  private readonly entries = new Map<string, DiskEntry>();

  readonly at = (path: string): DiskEntry => {
    const entry = this.entries.get(path) ?? readingOnce(entryAt(path));
    this.entries.set(path, entry);
    return entry;
  };

  namesIn(folder: string): string[] {
    try {
      return readdirSync(folder);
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
