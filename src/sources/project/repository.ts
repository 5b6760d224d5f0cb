import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix } from 'node:path';
import { folderPath, homeOf, isWithin, resolvePath } from '../../model/paths.js';
import { isFolder, readProjectFile } from './files.js';
import type { Question } from './lookups.js';

/** A worktree's `.git` is a file that points into the repository that it belongs to. */
const WORKTREE_LINK = /^(.+?)(?:\/\.git|\/\.bare|\.git)\/worktrees\/[^/]+$/;

/** The top of the repository that a folder lies in. One that holds the whole home folder is no project. */
export const repositoryTop: Question<string> = {
  name: 'repository-top',
  answer(start) {
    const homes = [homeOf(start), folderPath(homedir())];
    for (let folder = start; folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
      if (homes.some((home) => home !== null && isWithin(folder, home))) break;
      if (existsSync(`${folder}/.git`)) return folder;
    }
    return null;
  },
};

/** The main folder of the repository, for a folder that lies in one of its worktrees. */
export const mainWorktree: Question<string> = {
  name: 'main-worktree',
  answer(start) {
    for (let folder = start; folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
      if (isFolder(`${folder}/.git`)) return null;
      const gitFolder = /^gitdir: (.+)/.exec(readProjectFile(`${folder}/.git`)?.text ?? '')?.[1];
      if (gitFolder) return WORKTREE_LINK.exec(resolvePath(folder, gitFolder.trim()))?.[1] ?? null;
    }
    return null;
  },
};
