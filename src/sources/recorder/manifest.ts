// The list of a project's files as a session's last snapshot found them. The next snapshot is compared with it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { isWithin } from '../../model/paths.js';
import { isLink, type RecordedVersion, type SkipReason } from './entries.js';
import { LISTS } from './places.js';

/**
 * A list, not an object, because the hook reads one for every file of the project after every call.
 * `times`, `inode` and `size` tell whether the file needs reading again. `times` is 0 when it does in any case.
 */
export type ManifestRow = [name: string, times: number, inode: number, size: number, mode: number, id: string];

/** Where each field stands in a `ManifestRow`. */
export const FIELD = { name: 0, times: 1, inode: 2, size: 3, mode: 4, id: 5 } as const;

export interface FolderRow {
  /** Relative to the project, which itself is ''. */
  path: string;
  times: number;
  inode: number;
  /** Missing from lists that an earlier version wrote. */
  permissions?: number;
  isIgnored: boolean;
  files: ManifestRow[];
  /** The names of its sub-folders, skipped ones included. */
  folders: string[];
}

/** A file, a folder or a glob that is watched because a call named it. Its paths are absolute. */
export interface Watch {
  path: string;
  /** Where its files are looked for. */
  starts: string[];
  /** The folders that are not entered. As in the project, that is decided once. */
  leftOut: string[];
  /** How many names the last look went through. */
  cost: number;
  /** The call goes on in the background. */
  isForJob?: true;
  /** It takes in build output, which every later build would store again. */
  hasOutput?: true;
}

export interface Manifest extends ManifestHead {
  folders: FolderRow[];
}

/** The folders of a large project, as several sessions' manifests share them. */
export interface SharedList {
  name: string;
  folders: FolderRow[];
}

/**
 * It has either `folders`, or a shared `list` and how it differs from that. An earlier version's hook finds no `folders`
 * in the second form, and so cannot mistake the difference for the whole.
 */
export interface StoredManifest extends ManifestHead {
  folders?: FolderRow[];
  list?: string;
  changedFolders?: FolderRow[];
  removedFolders?: string[];
}

/** All but the long list. Earlier versions wrote none of the optional parts. */
export interface ManifestHead {
  snapshotId: string;
  skippedFolders: [path: string, reason: SkipReason][];
  /** Files that are watched one by one, whether or not they exist. */
  singlePaths: string[];
  /** Those of them that exist, and the files of the watches, each with its path for a name. */
  singleFiles: ManifestRow[];
  watches?: Watch[];
  watchedFolders?: [path: string, permissions: number][];
  /** The files whose content is not in the repository, each with its path for a name. */
  unkeptFiles?: ManifestRow[];
}

export const versionOf = (row: ManifestRow): RecordedVersion => ({ id: row[FIELD.id], mode: row[FIELD.mode] });

export const childOf = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);

/** How the journal and the manifest spell an absolute path. */
export const storedName = (root: string, path: string): string =>
  isWithin(root, path) && path !== root ? path.slice(root.length + 1) : path;

export const rowsOf = (manifest: Manifest): ManifestRow[] =>
  manifest.folders.flatMap((folder) => folder.files).concat(manifest.singleFiles);

/** Each name is relative to the project, or absolute. */
export const filesOf = ({ folders, singleFiles }: Manifest): { name: string; row: ManifestRow }[] =>
  [...folders, { path: '', files: singleFiles }].flatMap(({ path, files }) =>
    files.map((row) => ({ name: childOf(path, row[FIELD.name]), row })),
  );

/** `manifestFile` is that of any session of the project. */
export const listFile = (manifestFile: string, name: string): string =>
  join(manifestFile, '..', '..', LISTS, `${name}.json`);

/** Null when it is missing or damaged. It does not read a shared list. */
export function readManifestHead(file: string): StoredManifest | null {
  const stored = attempt((): StoredManifest => JSON.parse(readFileSync(file, 'utf8')));
  return stored && [stored.skippedFolders, stored.singlePaths, stored.singleFiles].every(Array.isArray) ? stored : null;
}

/** Null when it is missing or damaged. */
export function readManifest(file: string): (Manifest & { shared?: SharedList }) | null {
  const stored = readManifestHead(file);
  if (!stored) return null;
  const { folders, list, changedFolders = [], removedFolders = [], ...head } = stored;
  if (list === undefined) return Array.isArray(folders) ? { ...head, folders } : null;
  const whole = attempt(() => {
    // On a long list, this is a fifth quicker than reading it as text.
    const listed: FolderRow[] = JSON.parse(readFileSync(listFile(file, list)).toString());
    const replaced = new Set([...removedFolders, ...changedFolders.map(({ path }) => path)]);
    const unchanged = listed.filter(({ path }) => !replaced.has(path));
    return { ...head, folders: unchanged.concat(changedFolders), shared: { name: list, folders: listed } };
  });
  return whole ?? null;
}

export const linksIn = (folders: FolderRow[]): string[] =>
  folders.flatMap(({ path, files }) =>
    files.filter((row) => isLink(versionOf(row))).map(([name]) => childOf(path, name)),
  );
