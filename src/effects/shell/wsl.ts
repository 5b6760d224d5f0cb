// Under WSL, Linux programs name a Windows session's files by other paths.
import { isWindowsPath, isWithin } from '../../model/paths.js';
import type { Setting } from '../trace/effects.js';

const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/[^/]+/i;

/** The path as the session spells it: `/mnt/c/x` is `C:/x`, and `/home/x` may lie in the share that holds the project. */
export function fromWsl({ cwd, project = cwd }: Setting, word: string): string {
  if (!word.startsWith('/')) return word;
  const share = WSL_SHARE.exec(project)?.[0];
  if (share && isWithin(project.slice(share.length), word)) return share + word;
  return share || isWindowsPath(project) ? word.replace(/^\/mnt\/([a-z])(?:\/|$)/, '$1:/') : word;
}
