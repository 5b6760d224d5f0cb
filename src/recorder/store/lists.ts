// Writes a session's manifest. In a large project, the sessions share one long list, and each notes how it differs.
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type FolderRow,
  listFile,
  type Manifest,
  readManifestHead,
  type SharedList,
  type StoredManifest,
} from '../../sources/recorder/manifest.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { namesIn, replaceFile } from './files.js';
import { sessionIdsIn } from './sessions.js';

const FEWEST_FILES_SHARED = 500;
/** Once a larger share of the files lies in folders that differ, a new list is written. */
const MOST_DIFFERENT = 0.05;

const countOf = (folders: FolderRow[]) => folders.reduce((sum, { files }) => sum + files.length, 0);

/** `shared` is the list that the last manifest was read from. The caller holds the project's lock. */
export function writeManifest(
  project: ProjectPlaces,
  sessionId: string,
  manifest: Manifest,
  shared?: SharedList,
): void {
  const file = project.manifest(sessionId);
  const write = (stored: StoredManifest) => replaceFile(file, JSON.stringify(stored));
  const { folders, ...head } = manifest;
  const difference = shared && differenceFrom(shared, folders);
  if (countOf(folders) < FEWEST_FILES_SHARED) {
    write(manifest);
  } else if (difference && countOf(difference.changedFolders) <= MOST_DIFFERENT * countOf(folders)) {
    write({ ...head, ...difference });
  } else {
    const list = randomUUID();
    replaceFile(listFile(file, list), JSON.stringify(folders));
    write({ ...head, list, changedFolders: [], removedFolders: [] });
    removeUnusedLists(project);
  }
}

function differenceFrom({ name, folders: listed }: SharedList, folders: FolderRow[]) {
  const unmet = new Map(listed.map((folder) => [folder.path, folder]));
  const changedFolders = folders.filter((folder) => {
    const known = unmet.get(folder.path);
    unmet.delete(folder.path);
    return known !== folder && JSON.stringify(known) !== JSON.stringify(folder);
  });
  return { list: name, changedFolders, removedFolders: [...unmet.keys()] };
}

export function removeUnusedLists(project: ProjectPlaces): void {
  const files = sessionIdsIn(project).map((id) => project.manifest(id));
  const heads = files.filter(existsSync).map(readManifestHead);
  // A manifest that cannot be read now may be readable later, and name any of them.
  if (heads.includes(null)) return;
  const used = new Set(heads.map((head) => `${head?.list}.json`));
  for (const name of namesIn(project.lists)) if (!used.has(name)) rmSync(join(project.lists, name));
}
