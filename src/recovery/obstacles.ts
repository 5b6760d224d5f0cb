// What keeps a file from being written where it belongs: its place, or something that stands in the way.

import { foldersAbove, isInGitFolder } from '../model/paths.js';
import { isBehindLink, isPlainFile, type ProjectDisk } from '../sources/project/disk.js';
import { realLocation } from '../sources/project/location.js';
import { finalContent, type Rebuilt } from './take-back.js';

export type Barrier = 'in-git-folder' | 'behind-link' | 'now-folder';

/** Nothing is ever written there. Git refuses these paths too, and with them the whole patch. */
export function barrierTo(project: string, disk: ProjectDisk | null, path: string): Barrier | null {
  if (isInGitFolder(path) || isInGitFolder(realLocation(disk?.relocation.onDisk(path) ?? path))) return 'in-git-folder';
  return disk && isBehindLink(project, path, disk.at) ? 'behind-link' : null;
}

/** A file may take the place of a folder, or a folder that of a file, only if the plan removes all that is there now. */
export function withoutBlocked<File extends { path: string | null; cause: string | null; rebuilt: Rebuilt | null }>(
  planned: File[],
  disk: ProjectDisk | null,
): File[] {
  const pathsThat = (exist: boolean) =>
    new Set(
      planned.flatMap(({ path, cause, rebuilt }) =>
        !cause && rebuilt && finalContent(rebuilt)?.exists === exist ? path : [],
      ),
    );
  const [written, removed] = [pathsThat(true), pathsThat(false)];
  const isEmptied = (folder: string): boolean =>
    (disk?.namesIn(folder) ?? [])
      .map((name) => `${folder}/${name}`)
      .every((path) => (disk?.at(path).kind === 'folder' ? isEmptied(path) : removed.has(path)));
  const staysFile = (path: string) => written.has(path) || (disk && isPlainFile(disk.at(path)) && !removed.has(path));
  return planned.map((file) => {
    if (file.path === null || !written.has(file.path)) return file;
    if (foldersAbove(file.path).some(staysFile)) return { ...file, cause: 'behind-link' };
    return disk?.at(file.path).kind === 'folder' && !isEmptied(file.path) ? { ...file, cause: 'now-folder' } : file;
  });
}
