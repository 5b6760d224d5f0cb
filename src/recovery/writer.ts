// Writes files back. Each is replaced in one step, so a kill leaves it either as it was or as it should be.

import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { posix } from 'node:path';
import type { FileState } from '../contents/text/patch.js';
import { HeldOpen, whenReleased } from '../held-open.js';
import { type Content, isSame } from '../model/content.js';
import { folded, foldersAbove } from '../model/paths.js';
import { fileContentOf, ProjectDisk } from '../sources/project/disk.js';
import { realLocation } from '../sources/project/location.js';
import { Spellings } from '../sources/project/spelling.js';

export interface FileEdit {
  path: string;
  /** Where the path led when the plan was made. */
  location: string;
  from: FileState;
  to: FileState;
  /** A file with several names gets a copy of its own, because the link is what is being taken back. */
  splitsLinks?: boolean;
  /** For the folders above it that have to be made again, where their permissions are known. */
  folderPermissions?: Map<string, number>;
}

export interface Skipped {
  path: string;
  why: string;
}

/** The edits whose files are no longer as the plan found them. */
export function outdated(edits: FileEdit[]): FileEdit[] {
  const disk = new ProjectDisk();
  return edits.filter(({ path, location, from }) => {
    const entry = disk.at(path);
    const content = fileContentOf(entry);
    const isSameMode = entry.kind !== 'file' || entry.executable === from.executable;
    return !(content && isSame(content, from.content) && isSameMode && folded(realLocation(path)) === folded(location));
  });
}

/** Returns the files that were left as they were. */
export function writeAll(edits: FileEdit[]): Skipped[] {
  const skipped: Skipped[] = [];
  const attempt = (path: string, work: () => void) => {
    try {
      work();
    } catch (error) {
      skipped.push({ path, why: error instanceof HeldOpen ? HeldOpen.REASON : (error as Error).message });
    }
  };
  const writes = edits.filter(({ to }) => to.content.exists);
  const removals = new Set(edits.filter(({ to }) => !to.content.exists).map(({ path }) => path));
  const written = new Set(writes.map(({ path }) => path));
  const neededFolders = new Set(writes.flatMap(({ path }) => foldersAbove(path)));
  // A file that stands where a folder must go, or in a folder that stands where a file must, has to go first.
  for (const path of removals) {
    const isInTheWay = neededFolders.has(path) || foldersAbove(path).some((folder) => written.has(folder));
    if (isInTheWay && removals.delete(path)) attempt(path, () => remove(path));
  }
  const spellings = new Spellings();
  const presentNames = writes.map(({ path }) => spellings.onDisk(path));
  for (const [index, edit] of writes.entries()) {
    const present = presentNames[index] as string;
    attempt(edit.path, () => {
      // Where case is ignored, the file to remove can be the very one that is written, under another spelling.
      if (present !== edit.path && removals.delete(present)) respell(present, edit.path);
      write(edit);
    });
  }
  // A file to remove may be one that was moved, whose content has to be back in its old place first.
  const isAllWritten = skipped.length === 0;
  for (const path of removals) {
    if (isAllWritten) attempt(path, () => remove(path));
    else skipped.push({ path, why: 'nothing is removed while another file could not be written' });
  }
  return skipped;
}

const remove = (path: string) => whenReleased(path, () => unlinkSync(path));
const rename = (from: string, to: string) => whenReleased(to, () => renameSync(from, to));

function respell(present: string, wanted: string): void {
  if (present === wanted) return;
  const folder = posix.dirname(wanted);
  respell(posix.dirname(present), folder);
  if (posix.basename(present) !== posix.basename(wanted)) rename(posix.join(folder, posix.basename(present)), wanted);
}

function write(edit: FileEdit): void {
  const { path, to, splitsLinks } = edit;
  if (!to.content.exists) return;
  makeFolders(edit);
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) removeEmptyFolder(path);
  const present = lstatSync(path, { throwIfNoEntry: false });
  const permissions = to.permissions ?? keptPermissions(present, to);
  if (present?.isFile() && present.nlink > 1 && !to.content.isLink && !splitsLinks) {
    // A new file in its place would leave its other names with the wrong content.
    const { content } = to;
    whenReleased(path, () => writeContent(path, content, 'w', permissions));
    if (permissions !== undefined) chmodSync(path, permissions);
    return;
  }
  const draft = posix.join(posix.dirname(path), `.ccsleuth-${randomBytes(6).toString('hex')}`);
  try {
    if (to.content.isLink) symlinkSync(to.content.bytes, draft);
    else writeContent(draft, to.content, 'wx', permissions ?? (to.executable ? 0o777 : 0o666));
    giveToOwnerOf(present ?? statSync(posix.dirname(path)), draft);
    // The umask has taken some bits away.
    if (permissions !== undefined && !to.content.isLink) chmodSync(draft, permissions);
    rename(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A large content is cloned where the file system can, which takes no time or room. */
export function writeContent(path: string, content: Content & { exists: true }, flag: 'w' | 'wx', mode?: number): void {
  writeFileSync(path, content.heldIn ? '' : content.bytes, { flag, mode });
  if (!content.heldIn) return;
  // A copy takes the permissions of its source.
  const made = statSync(path).mode;
  copyFileSync(content.heldIn, path, constants.COPYFILE_FICLONE);
  chmodSync(path, made);
}

/** It fails if any file is left in it. */
function removeEmptyFolder(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeEmptyFolder(posix.join(folder, entry.name));
  rmdirSync(folder);
}

function makeFolders({ path, to, folderPermissions }: FileEdit): void {
  const isPrivate = to.permissions !== undefined && (to.permissions & 0o077) === 0;
  for (const folder of foldersAbove(path)
    .filter((each) => !existsSync(each))
    .reverse()) {
    const permissions = folderPermissions?.get(folder);
    mkdirSync(folder, { mode: isPrivate ? 0o700 : 0o777 });
    giveToOwnerOf(statSync(posix.dirname(folder)), folder);
    // Its owner must be able to put the files in.
    if (permissions !== undefined) chmodSync(folder, permissions | 0o700);
  }
}

/** What root makes would otherwise be root's, and the user could no longer change it. */
function giveToOwnerOf({ uid, gid }: Stats, path: string): void {
  if (process.getuid?.() !== 0) return;
  const made = lstatSync(path);
  if (made.uid !== uid || made.gid !== gid) lchownSync(path, uid, gid);
}

/** The file's present permissions, with the right to run it given to all who may read it, or taken from all. */
function keptPermissions(present: Stats | undefined, to: FileState): number | undefined {
  if (!present?.isFile()) return undefined;
  const permissions = present.mode & 0o777;
  if (((permissions & 0o100) !== 0) === to.executable) return permissions;
  return to.executable ? permissions | ((permissions & 0o444) >> 2) : permissions & ~0o111;
}
