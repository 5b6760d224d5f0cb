// Where a path really leads. A transcript can name any path, and a link can lead anywhere.
import { realpathSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { folderPath } from '../../model/paths.js';

/** The folder with every link followed. The part of it that is no folder yet stays as it was given. */
export function realFolder(folder: string): string {
  const parent = posix.dirname(folder);
  if (attempt(() => statSync(folder).isDirectory())) return folderPath(realpathSync.native(folder));
  return parent === folder || parent === '.' ? folder : posix.join(realFolder(parent), posix.basename(folder));
}

/** Where a file of that name is, or would be made. If it is a link itself, that is not followed. */
export const realLocation = (path: string): string => posix.join(realFolder(posix.dirname(path)), posix.basename(path));
