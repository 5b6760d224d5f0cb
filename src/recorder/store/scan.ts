// Walks a project and compares it with a manifest, going by `stat` alone. No file is opened here.
import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, posix, resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import type { SkipReason } from '../../sources/recorder/entries.js';
import { childOf, FIELD, type FolderRow, type Manifest, type ManifestRow } from '../../sources/recorder/manifest.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { ignoreTest } from './ignored.js';
import { MAX_PROJECT_FILES, MAX_SINGLE_FILES } from './limits.js';
import { reasonToSkip, trackedWithin } from './skip.js';
import type { Watches } from './watches.js';

export class TooManyFiles extends Error {}

/** A file that is new, gone, or looks changed. */
export interface Suspect {
  path: string;
  before: ManifestRow | null;
  /** Its row in the new manifest. The id is filled in once the file has been read. */
  after: ManifestRow | null;
  stats: Stats | null;
  isIgnored: boolean;
}

interface Setting {
  root: string;
  project: ProjectPlaces;
  /** Absolute paths to watch besides the project. */
  userFiles: string[];
  /** Claude Code's own folder, which is skipped if it lies in the project. */
  configFolder: string;
  /** What the session's watches take in. */
  watches: Watches;
  /** Told of each file that needs reading. It may throw to end the scan. */
  onSuspect(suspect: Suspect): void;
}

/** A file changed in the tick in which it was looked at could change again with no sign. Some ticks are seconds. */
const TICK_MS = 20;
const COARSE_TICK_MS = 2000;
const IF_PRESENT = { throwIfNoEntry: false };

export const hasCoarseTimes = (stats: Stats): boolean => stats.ctimeMs % 1000 === 0;

// The change time cannot be set back, so it shows even a `cp -p` of a file of the same size. FAT keeps only the other.
const timesOf = (stats: Stats) => stats.ctimeMs + stats.mtimeMs;

export class Scan {
  readonly folders: FolderRow[] = [];
  readonly skippedFolders: Map<string, SkipReason>;
  readonly newlySkipped = new Map<string, SkipReason>();
  readonly suspects: Suspect[] = [];
  readonly goneFolders: [path: string, permissions: number][] = [];
  readonly singlePaths: string[];
  readonly singleFiles: ManifestRow[] = [];
  fileCount = 0;
  /** Whether the manifest must be written again. */
  isDifferent = false;

  private readonly startedAt = Date.now();
  /** The folders of the manifest that have not been met yet. */
  private readonly unmet: Map<string, FolderRow>;
  private newFolders: string[] = [];

  constructor(
    private readonly setting: Setting,
    known: Manifest | null,
  ) {
    const { root, project, userFiles, configFolder } = setting;
    this.unmet = new Map(known?.folders.map((folder) => [folder.path, folder]));
    this.skippedFolders = new Map(known?.skippedFolders);

    this.visit('', false);
    // Git is asked about new folders a level at a time, so that an ignored one is never walked.
    let ignoredAmong: ReturnType<typeof ignoreTest> | undefined;
    while (this.newFolders.length > 0) {
      ignoredAmong ??= ignoreTest(project, root);
      const level = this.newFolders;
      this.newFolders = [];
      const ignored = ignoredAmong(level);
      for (const path of level) {
        const reason = join(root, path) === configFolder ? 'dependencies' : reasonToSkip(root, path, ignored.has(path));
        if (reason) this.skip(path, reason);
        else this.visit(path, ignored.has(path));
      }
    }
    for (const folder of this.unmet.values()) {
      this.isDifferent = true;
      if (folder.permissions !== undefined) this.goneFolders.push([folder.path, folder.permissions]);
      for (const row of folder.files)
        this.compare(childOf(folder.path, row[FIELD.name]), row, undefined, folder.isIgnored);
    }

    const tracked = trackedWithin(root, [...this.newlySkipped.keys()]);
    this.singlePaths = [...new Set([...userFiles, ...(known?.singlePaths ?? []), ...tracked])].slice(
      0,
      MAX_SINGLE_FILES,
    );
    this.visitSingleFiles(known);
  }

  private skip(path: string, reason: SkipReason): void {
    this.skippedFolders.set(path, reason);
    this.newlySkipped.set(path, reason);
    this.isDifferent = true;
  }

  private visit(path: string, isIgnored: boolean): void {
    const absolute = `${this.setting.root}/${path}`;
    const known = this.unmet.get(path);
    let folder: FolderRow;
    try {
      folder = this.list(path, absolute, known, isIgnored);
    } catch (error) {
      if (isGone(error) && (path !== '' || known)) return;
      if (path === '' || !isFileError(error)) throw error;
      // What it held is no longer known, which is not the same as deleted.
      for (const each of this.unmet.keys()) if (`${each}/`.startsWith(`${path}/`)) this.unmet.delete(each);
      this.skip(path, 'unreadable');
      return;
    }
    this.unmet.delete(path);
    this.folders.push(folder);
    this.fileCount += folder.files.length;
    if (this.fileCount > MAX_PROJECT_FILES)
      throw new TooManyFiles(`the project has more than ${MAX_PROJECT_FILES} files`);

    for (const name of folder.folders) {
      const child = childOf(path, name);
      if (this.skippedFolders.has(child)) continue;
      const knownChild = this.unmet.get(child);
      if (knownChild) this.visit(child, knownChild.isIgnored);
      else this.newFolders.push(child);
    }
  }

  private list(path: string, absolute: string, known: FolderRow | undefined, isIgnored: boolean): FolderRow {
    const stats = statSync(absolute);
    const folder: FolderRow = {
      path,
      times: this.trustedTimes(stats),
      inode: stats.ino,
      permissions: stats.mode & 0o777,
      isIgnored,
      files: [],
      folders: [],
    };
    const add = (name: string, before: ManifestRow | undefined, found: Stats | undefined) => {
      const row =
        before && found && isAsInRow(before, found)
          ? before
          : this.compare(childOf(path, name), before, found, isIgnored);
      if (row) folder.files.push(row);
    };

    // A folder whose own times are the same has the same names in it.
    if (known && known.times === timesOf(stats) && known.inode === stats.ino) {
      for (const row of known.files) add(row[FIELD.name], row, lstatSync(`${absolute}/${row[FIELD.name]}`, IF_PRESENT));
      folder.folders = known.folders;
      // The same object tells the writer of the manifest that nothing here has changed.
      const isUnchanged = known.files.every((row, index) => row === folder.files[index]);
      return isUnchanged && known.permissions === folder.permissions ? known : folder;
    }

    this.isDifferent = true;
    const names = readdirSync(absolute).filter((name) => name !== '.git');
    const entries = names.map((name) => ({ name, found: lstatSync(`${absolute}/${name}`, IF_PRESENT) }));
    const rows = new Map(known?.files.map((row) => [row[FIELD.name], row]));
    for (const { name, found } of entries) {
      if (found?.isDirectory()) folder.folders.push(name);
      // Node cannot open a name that is not UTF-8, and gives it with this character in place of the odd bytes.
      else if (!found && name.includes('\ufffd') && !this.skippedFolders.has(childOf(path, name)))
        this.skip(childOf(path, name), 'unreadable');
      add(name, rows.get(name), found);
      rows.delete(name);
    }
    for (const [name, row] of rows) add(name, row, undefined);
    return folder;
  }

  private visitSingleFiles(known: Manifest | null): void {
    const rows = new Map(known?.singleFiles.map((row) => [row[FIELD.name], row]));
    for (const path of this.singlePaths) {
      const before = rows.get(path);
      let found: Stats | undefined;
      try {
        // The user's own files are often links into a folder of dotfiles, and it is the content that matters.
        found = isAbsolute(path) ? statSync(path) : lstatSync(join(this.setting.root, path));
      } catch (error) {
        if (!isFileError(error)) throw error;
      }
      this.addSingle(path, before, found, false);
    }

    const { watches } = this.setting;
    const watchedBefore = [...rows.keys()].filter((path) => watches.stillTakesIn(path));
    const others = new Set([...watches.files.keys(), ...watchedBefore]);
    for (const path of this.singlePaths) others.delete(path);
    for (const path of others) {
      // A file is gone only if it is not there, whatever kept the walk from finding it.
      const found = watches.files.get(path) ?? attempt(() => lstatSync(resolve(this.setting.root, path)));
      // In the project, only what git ignores needs a watch.
      this.addSingle(path, rows.get(path), found, !isAbsolute(path));
    }
  }

  private addSingle(path: string, before: ManifestRow | undefined, found: Stats | undefined, isIgnored: boolean): void {
    const row =
      before && found && isAsInRow(before, found) ? before : this.compare(path, before, found, isIgnored, path);
    if (row) this.singleFiles.push(row);
  }

  /** Notes a path that is not as it was, and returns its new row. Sockets, pipes and devices count as no file. */
  private compare(
    path: string,
    before: ManifestRow | undefined,
    found: Stats | undefined,
    isIgnored: boolean,
    name = posix.basename(path),
  ): ManifestRow | null {
    const stats = found?.isFile() || found?.isSymbolicLink() ? found : null;
    if (!stats && !before) return null;
    const after: ManifestRow | null = stats && [name, this.trustedTimes(stats), stats.ino, stats.size, stats.mode, ''];
    const suspect = { path, before: before ?? null, after, stats, isIgnored };
    this.suspects.push(suspect);
    this.isDifferent = true;
    this.setting.onSuspect(suspect);
    return after;
  }

  private trustedTimes(stats: Stats): number {
    const tick = hasCoarseTimes(stats) ? COARSE_TICK_MS : TICK_MS;
    return stats.ctimeMs > this.startedAt - tick ? 0 : timesOf(stats);
  }
}

export const isAsInRow = (row: ManifestRow, stats: Stats): boolean =>
  row[FIELD.times] === timesOf(stats) &&
  row[FIELD.inode] === stats.ino &&
  row[FIELD.size] === stats.size &&
  row[FIELD.mode] === stats.mode;

export const isFileError = (error: unknown): boolean => (error as NodeJS.ErrnoException).syscall !== undefined;

const isGone = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
