// The copies that `recover --apply` saves before it writes, and from which `recover --undo` puts the files back.
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { contentOf } from '../../analysis/recover/disk.js';
import { blobId, type FileState } from '../../analysis/recover/patch.js';
import { ABSENT, type Content } from '../../analysis/recover/version.js';
import { listing } from '../../archive/lookup.js';
import { Failure } from '../../failure.js';
import type { FileEdit, Skipped } from './apply.js';
import { entryAt, isBehindLink, relativeTo } from './disk.js';

interface SavedFile {
  /** Relative to the project. */
  name: string;
  /** Null where there was no file. The content is under `files/`. */
  replaced: { id: string; isLink: boolean; permissions: number } | null;
  /** Git's id of what was written in its place. */
  writtenId: string;
}

interface Manifest {
  project: string;
  files: SavedFile[];
}

const idOf = (content: Content) => blobId(content, 'sha1');
const shelfOf = (data: string) => join(data, 'replaced');

/** Returns the folder of the copies. `data` is ccsleuth's data folder. */
export function saveCopies(data: string, project: string, edits: FileEdit[]): string {
  try {
    mkdirSync(shelfOf(data), { recursive: true, mode: 0o700 });
    const folder = mkdtempSync(join(shelfOf(data), `${new Date().toISOString().slice(0, 10)}-`));
    const files = edits.map((edit) => saveCopy(folder, relativeTo(project, edit.path), edit));
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ project, files }), { mode: 0o600, flush: true });
    return folder;
  } catch (error) {
    throw new Failure(`Nothing was changed, because the copies could not be saved: ${(error as Error).message}`);
  }
}

function saveCopy(folder: string, name: string, { path, from: { content }, to }: FileEdit): SavedFile {
  const writtenId = idOf(to.content);
  if (!content.exists) return { name, replaced: null, writtenId };
  const copy = join(folder, 'files', name);
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, content.bytes, { mode: 0o600, flush: true });
  const permissions = lstatSync(path).mode & 0o777;
  return { name, replaced: { id: idOf(content), isLink: content.isLink === true, permissions }, writtenId };
}

/** The edits that take back a run of `--apply`. A file that has changed since is left out. */
export function undoPlan(data: string, typed: string): { project: string; edits: FileEdit[]; skipped: Skipped[] } {
  const folder = join(shelfOf(data), basename(typed));
  const { project, files } = readManifest(folder);
  const [edits, skipped]: [FileEdit[], Skipped[]] = [[], []];
  for (const { name, replaced, writtenId } of files) {
    const path = posix.join(project, name);
    const entry = entryAt(path);
    const now = isBehindLink(project, path) ? null : contentOf(entry);
    const executable = entry.kind === 'file' && entry.executable;
    const old = savedState(join(folder, 'files', name), replaced);
    if (old && now && idOf(now) === idOf(old.content) && executable === old.executable) continue;
    if (!old) skipped.push({ path, why: 'its saved copy is gone or damaged' });
    else if (!now || idOf(now) !== writtenId) skipped.push({ path, why: `it has changed since; see ${folder}` });
    else edits.push({ path, from: { content: now, executable }, to: old });
  }
  return { project, edits, skipped };
}

function savedState(copy: string, replaced: SavedFile['replaced']): FileState | null {
  if (!replaced) return { content: ABSENT, executable: false };
  const { id, isLink, permissions } = replaced;
  const saved = contentOf(entryAt(copy));
  if (!saved?.exists || idOf(saved) !== id) return null;
  return { content: { ...saved, isLink }, executable: !isLink && (permissions & 0o100) !== 0, permissions };
}

function readManifest(folder: string): Manifest {
  try {
    return JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  } catch {
    const others = existsSync(dirname(folder)) ? readdirSync(dirname(folder)).sort().reverse() : [];
    const hint = others.length > 0 ? ` The newest are:${listing(others)}` : '';
    throw new Failure(`No saved copies called "${basename(folder)}" can be read.${hint}`);
  }
}
