import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { Repository } from './repository.js';

/** Finds the repository that a folder lies in. A project may hold others, such as submodules and worktrees. */
export class Repositories {
  private readonly byFolder = new Map<string, Repository | null>();

  of(folder: string): Repository | null {
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, this.find(folder));
    return this.byFolder.get(folder) as Repository | null;
  }

  private find(folder: string): Repository | null {
    if (existsSync(posix.join(folder, '.git'))) return Repository.open(folder);
    const parent = posix.dirname(folder);
    return parent === folder || parent === '.' ? null : this.of(parent);
  }
}
