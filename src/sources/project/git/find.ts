import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { foldersAbove } from '../../../model/paths.js';
import { Repository } from './repository.js';
import { gitComplaint } from './run.js';

/** Finds the repository that a folder lies in. A project may hold others, such as submodules and worktrees. */
export class Repositories {
  private readonly byFolder = new Map<string, Repository | null>();
  private readonly complaints = new Map<string, string | null>();

  of(folder: string): Repository | null {
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, this.find(folder));
    return this.byFolder.get(folder) as Repository | null;
  }

  /** Where the folder lies in a repository that git cannot open: why. */
  whyUnread(folder: string): string | null {
    if (this.of(folder)) return null;
    if (!this.complaints.has(folder)) {
      const top = [folder, ...foldersAbove(folder)].find((each) => existsSync(posix.join(each, '.git')));
      this.complaints.set(folder, top === undefined ? null : gitComplaint(top));
    }
    return this.complaints.get(folder) ?? null;
  }

  private find(folder: string): Repository | null {
    if (existsSync(posix.join(folder, '.git'))) return Repository.open(folder);
    const parent = posix.dirname(folder);
    return parent === folder || parent === '.' ? null : this.of(parent);
  }
}
