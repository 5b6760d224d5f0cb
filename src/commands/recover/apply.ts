// Writes files in the project. Each is replaced in one step, so a kill leaves it either as it was or as it should be.
import { randomBytes } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contentOf } from '../../analysis/recover/disk.js';
import type { FileState } from '../../analysis/recover/patch.js';
import { isSame } from '../../analysis/recover/version.js';
import { entryAt, isBehindLink } from './disk.js';

export interface FileEdit {
  path: string;
  from: FileState;
  to: FileState;
}

export interface Skipped {
  path: string;
  why: string;
}

export function holds(project: string, path: string, state: FileState): boolean {
  if (isBehindLink(project, path)) return false;
  const entry = entryAt(path);
  const content = contentOf(entry);
  const isSameMode = entry.kind !== 'file' || entry.executable === state.executable;
  return content !== null && isSame(content, state.content) && isSameMode;
}

/** Returns the files that were left as they were. */
export function writeAll(project: string, edits: FileEdit[]): Skipped[] {
  const skipped: Skipped[] = [];
  const attempt = (edit: FileEdit) => {
    try {
      if (holds(project, edit.path, edit.from)) write(edit);
      else skipped.push({ path: edit.path, why: 'it has changed since the plan was made' });
    } catch (error) {
      skipped.push({ path: edit.path, why: (error as Error).message });
    }
  };
  for (const edit of edits) if (edit.to.content.exists) attempt(edit);
  // A file to remove may be one that was moved, whose content has to be back in its old place first.
  const isAllWritten = skipped.length === 0;
  for (const edit of edits.filter(({ to }) => !to.content.exists)) {
    if (isAllWritten) attempt(edit);
    else skipped.push({ path: edit.path, why: 'nothing is removed while another file could not be written' });
  }
  return skipped;
}

function write({ path, from, to }: FileEdit): void {
  const { content } = to;
  if (!content.exists) {
    unlinkSync(path);
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.ccsleuth-${randomBytes(6).toString('hex')}`);
  const permissions = to.permissions ?? keptPermissions(path, from, to);
  try {
    if (content.isLink) {
      symlinkSync(content.bytes, draft);
    } else {
      writeFileSync(draft, content.bytes, { flag: 'wx', mode: permissions ?? (to.executable ? 0o777 : 0o666) });
      // The umask has taken some bits away.
      if (permissions !== undefined) chmodSync(draft, permissions);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The file's present permissions, with the right to run it given to all who may read it, or taken from all. */
function keptPermissions(path: string, from: FileState, to: FileState): number | undefined {
  if (!from.content.exists || from.content.isLink) return undefined;
  const present = lstatSync(path).mode & 0o777;
  if (from.executable === to.executable) return present;
  return to.executable ? present | ((present & 0o444) >> 2) : present & ~0o111;
}
