// Snapshots leave `.git` alone, so the commits that exist nowhere else are bundled before a repository is removed.
import { randomUUID } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { git } from '../../sources/recorder/git.js';
import { makeFolder } from '../store/files.js';
import { BEFORE_CALL } from '../store/limits.js';

const UNPUSHED = ['--all', '--not', '--remotes'];

export interface Bundled {
  saved: { repository: string; bundle: string }[];
  /** The repositories whose commits are over the budget. */
  tooLarge: string[];
}

/** `repositories` are the folders that hold a `.git`. */
export function bundleCommits(repositories: Iterable<string>, folder: string): Bundled {
  const bundled: Bundled = { saved: [], tooLarge: [] };
  const until = Date.now() + BEFORE_CALL.ms;
  let room = BEFORE_CALL.bytes;
  for (const repository of repositories) {
    // Git refuses a repository that is damaged or someone else's, and then there is nothing to save.
    if (!attempt(() => git(['rev-list', '--max-count=1', ...UNPUSHED], { cwd: repository }))?.length) continue;
    makeFolder(folder);
    const bundle = resolve(folder, `${randomUUID().slice(0, 8)}.bundle`);
    const size = attempt(() => {
      const timeout = Math.max(1, until - Date.now());
      git(['bundle', 'create', '--quiet', bundle, ...UNPUSHED], { cwd: repository, timeout });
      return statSync(bundle).size;
    });
    if (size !== undefined && size <= room) {
      room -= size;
      bundled.saved.push({ repository, bundle });
      continue;
    }
    for (const file of [bundle, `${bundle}.lock`]) rmSync(file, { force: true });
    if (size !== undefined || Date.now() >= until) bundled.tooLarge.push(repository);
  }
  return bundled;
}
