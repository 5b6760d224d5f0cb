// The copies that `recover --apply` saves before it writes, and from which `recover --undo` puts the files back.

import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { blobId, type FileState } from '../contents/text/patch.js';
import { Failure, listing } from '../failure.js';
import type { Content } from '../model/content.js';
import { ABSENT } from '../model/content.js';
import { isWithin, wholePath } from '../model/paths.js';
import { contentOf, entryAt, fileContentOf, isBehindLink, ProjectDisk, relativeTo } from '../sources/project/disk.js';
import { realLocation } from '../sources/project/location.js';
import type { RepairAim } from '../sources/recorder/entries.js';
import { type FileEdit, type Skipped, writeContent } from './writer.js';

interface SavedFile {
  /** Relative to the project, or absolute if it lies outside. */
  name: string;
  /** Null where there was no file. The content is under `files/`, at its `placeInCopy`. */
  replaced: { id: string; isLink: boolean; permissions: number } | null;
  /** Git's id of what was written in its place. */
  writtenId: string;
}

export interface Origin {
  project: string;
  /** Forgetting this session removes the copies. */
  session?: string;
  /** The database that the plan was made from. */
  database?: string;
  /** Set if the run is noted in the session's journal. */
  repair?: RepairAim;
}

interface Manifest extends Origin {
  files: SavedFile[];
}

const idOf = (content: Content) => blobId(content, 'sha1');
const shelfOf = (data: string) => join(data, 'replaced');

/** Returns the folder of the copies. `data` is ccsleuth's data folder. */
export function saveCopies(data: string, origin: Origin, edits: FileEdit[]): string {
  try {
    mkdirSync(shelfOf(data), { recursive: true, mode: 0o700 });
    const folder = mkdtempSync(join(shelfOf(data), `${new Date().toISOString().slice(0, 10)}-`));
    const files = edits.map((edit) => saveCopy(folder, origin.project, edit));
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...origin, files }), { mode: 0o600, flush: true });
    return folder;
  } catch (error) {
    throw new Failure(`Nothing was changed, because the copies could not be saved: ${(error as Error).message}`);
  }
}

/** Where a file goes in a folder of copies. */
export const placeInCopy = (project: string, path: string): string =>
  isWithin(project, path) ? relativeTo(project, path) : posix.join('outside-project', path.replace(':', ''));

function saveCopy(folder: string, project: string, { path, from: { content }, to }: FileEdit): SavedFile {
  const name = isWithin(project, path) ? relativeTo(project, path) : path;
  const writtenId = idOf(to.content);
  if (!content.exists) return { name, replaced: null, writtenId };
  const copy = join(folder, 'files', placeInCopy(project, path));
  mkdirSync(dirname(copy), { recursive: true });
  writeContent(copy, content, 'wx', 0o600);
  flush(copy);
  const permissions = lstatSync(path).mode & 0o777;
  return { name, replaced: { id: idOf(content), isLink: content.isLink === true, permissions }, writtenId };
}

/** The copy must be on the disk before the original is replaced. */
function flush(file: string): void {
  writeFileSync(file, '', { flag: 'a', flush: true });
}

export const isSavedRun = (data: string, typed: string): boolean => existsSync(join(shelfOf(data), basename(typed)));

/** The edits that take back a run of `--apply`. A file that has changed since is left out. */
export function undoPlan(data: string, typed: string): { origin: Origin; edits: FileEdit[]; skipped: Skipped[] } {
  const folder = join(shelfOf(data), basename(typed));
  const { files, ...origin } = readManifest(folder);
  const { project } = origin;
  const disk = new ProjectDisk();
  const [edits, skipped]: [FileEdit[], Skipped[]] = [[], []];
  for (const { name, replaced, writtenId } of files) {
    const path = wholePath(project, name);
    const entry = disk.at(path);
    const now = isBehindLink(project, path) ? null : fileContentOf(entry);
    const { executable = false, permissions } = entry.kind === 'file' ? entry : {};
    const old = savedState(join(folder, 'files', placeInCopy(project, path)), replaced);
    if (old && now && idOf(now) === idOf(old.content) && (permissions ?? old.permissions) === old.permissions) continue;
    if (!old) skipped.push({ path, why: 'its saved copy is gone or damaged' });
    else if (!now || idOf(now) !== writtenId) skipped.push({ path, why: `it has changed since; see ${folder}` });
    else edits.push({ path, location: realLocation(path), from: { content: now, executable }, to: old });
  }
  const repair = origin.repair && { ...origin.repair, isWhole: false, isUndo: true as const };
  return { origin: { ...origin, repair }, edits, skipped };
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
