// The list of a project's files as a session's last snapshot found them. The next snapshot is compared with it.
import { readFileSync } from 'node:fs';
import { isLink, type SkipReason, type Version } from './entries.js';

/**
 * A list, not an object, because the hook reads one for every file of the project after every call.
 * `times`, `inode` and `size` tell whether the file needs reading again. `times` is 0 when it does in any case.
 */
export type FileRow = [name: string, times: number, inode: number, size: number, mode: number, id: string];

/** Where each field stands in a `FileRow`. */
export const FIELD = { name: 0, times: 1, inode: 2, size: 3, mode: 4, id: 5 } as const;

export interface FolderRow {
  /** Relative to the project, which itself is ''. */
  path: string;
  times: number;
  inode: number;
  isIgnored: boolean;
  files: FileRow[];
  /** The names of its sub-folders, skipped ones included. */
  folders: string[];
}

export interface Manifest {
  snapshotId: string;
  folders: FolderRow[];
  skippedFolders: [path: string, reason: SkipReason][];
  /** Files that are watched one by one, whether or not they exist. */
  singlePaths: string[];
  /** Those of them that exist, each with its path for a name. */
  singleFiles: FileRow[];
}

export const versionOf = (row: FileRow): Version => ({ id: row[FIELD.id], mode: row[FIELD.mode] });

export const childOf = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);

export const rowsOf = (manifest: Manifest): FileRow[] =>
  manifest.folders.flatMap((folder) => folder.files).concat(manifest.singleFiles);

/** Null when it is missing or damaged. */
export function readManifest(file: string): Manifest | null {
  try {
    const manifest: Manifest = JSON.parse(readFileSync(file, 'utf8'));
    const lists = [manifest.folders, manifest.skippedFolders, manifest.singlePaths, manifest.singleFiles];
    return lists.every(Array.isArray) ? manifest : null;
  } catch {
    return null;
  }
}

export const linksIn = (folders: FolderRow[]): string[] =>
  folders.flatMap(({ path, files }) =>
    files.filter((row) => isLink(versionOf(row))).map(([name]) => childOf(path, name)),
  );
