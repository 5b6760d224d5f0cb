// Which folders git ignores. Our own repository asks, so this works outside git too, and runs nothing of the project's.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { readProjectFile } from '../../sources/project/files.js';
import { git, linesOf } from '../../sources/recorder/git.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { replaceFile } from './files.js';
import { repositoryOf } from './skip.js';

/** Returns a function that picks the ignored ones from a list of folders, each relative to `root`. */
export function ignoreTest(project: ProjectPlaces, root: string): (folders: string[]) => Set<string> {
  const top = repositoryOf(root) ?? root;
  // Later lines win, so the repository's own come last.
  const rules = [usersIgnoreFile(top), join(sharedGitFolder(top), 'info', 'exclude')].map(textOf).join('\n');
  replaceFile(join(project.contents, 'info', 'exclude'), rules);
  return (folders) => {
    const output = git([`--work-tree=${top}`, 'check-ignore', '--no-index', '--stdin', '-z'], {
      project,
      cwd: root,
      // The dot keeps a name that starts with a colon from being read as an instruction.
      input: folders.map((folder) => `./${folder}\0`).join(''),
      allowed: [1],
    });
    return new Set(linesOf(output, '\0').map((path) => path.slice('./'.length)));
  };
}

const textOf = (file: string) => readProjectFile(file)?.text ?? '';

function usersIgnoreFile(top: string): string {
  const args = ['config', '--path', '--get', 'core.excludesFile'];
  const [named] = attempt(() => linesOf(git(args, { cwd: top, readsUsersConfig: true }))) ?? [];
  return named ? resolve(top, named) : join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. A worktree's names the shared one. */
function sharedGitFolder(top: string): string {
  const link = join(top, '.git');
  const own = resolve(top, /^gitdir: (.+)/.exec(textOf(link))?.[1]?.trim() ?? link);
  return resolve(own, textOf(join(own, 'commondir')).trim());
}
