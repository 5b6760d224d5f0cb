// What `--apply` writes for a plan, with the permissions and links that a patch cannot hold.

import { posix } from 'node:path';
import { looksSecret } from '../model/change.js';
import { ABSENT } from '../model/content.js';
import { foldersAbove, isWithin, resolvePath } from '../model/paths.js';
import { realLocation } from '../sources/project/location.js';
import type { Snapshot } from '../sources/recorder/entries.js';
import type { Case } from './case.js';
import { placeOf } from './case.js';
import type { PlannedFile } from './plan.js';
import { placeInCopy } from './saved.js';
import type { FileEdit } from './writer.js';

/** For `--to`: each version as a new file in the folder. */
export function copiesOf(project: string, planned: PlannedFile[], folder: string): FileEdit[] {
  return planned.flatMap(({ path, cause, rebuilt }): FileEdit | [] => {
    const edit = rebuilt?.edits.at(-1);
    if (!path || cause || !edit || !('to' in edit)) return [];
    const copy = posix.join(folder, placeInCopy(project, path));
    const to = { ...edit.to, permissions: edit.to.permissions ?? (looksSecret(path) ? 0o600 : undefined) };
    return { path: copy, location: realLocation(copy), from: { content: ABSENT, executable: false }, to };
  });
}

export function editsOf(found: Case, planned: PlannedFile[], snapshots: Snapshot[]): FileEdit[] {
  const recordedFolders = new Map(
    snapshots.flatMap(({ project, goneFolders = [] }) =>
      goneFolders.map(([path, permissions]) => [placeOf(found, resolvePath(project, path)), permissions] as const),
    ),
  );
  return planned.flatMap(({ path, cause, rebuilt }): FileEdit | [] => {
    const edit = rebuilt?.edits[0];
    if (!path || cause || !edit || !('from' in edit)) return [];
    const { from, to } = edit;
    const moved = from.content.exists ? undefined : permissionsWhereMoved(found, path);
    const privately = !from.content.exists && looksSecret(path) ? 0o600 : undefined;
    return {
      path: placeOf(found, path),
      location: realLocation(placeOf(found, path)),
      from,
      to: { ...to, permissions: to.permissions ?? moved?.file ?? privately },
      splitsLinks: found.history.changesTo(path).some(({ isLink }) => isLink),
      folderPermissions: moved?.folders ?? recordedFolders,
    };
  });
}

/** A move keeps the permissions of a file, and of the folders that went with it. */
function permissionsWhereMoved({ history, disk }: Case, path: string) {
  const move = history.changesTo(path).findLast(({ movedTo }) => movedTo);
  const arrived = move?.movedTo ? disk?.at(move.movedTo) : undefined;
  if (!move?.movedTo || arrived?.kind !== 'file') return undefined;
  const moved = move.because.flatMap((each) =>
    each.says === 'does' && each.claim.movedTo ? (each.claim.path ?? []) : [],
  );
  const folders = new Map<string, number>();
  for (const [index, folder] of foldersAbove(path).entries()) {
    const there = disk?.at(foldersAbove(move.movedTo)[index] ?? '');
    if (there?.kind === 'folder' && moved.some((top) => isWithin(top, folder)))
      folders.set(placeOf({ disk }, folder), there.permissions);
  }
  return { file: arrived.permissions, folders };
}
