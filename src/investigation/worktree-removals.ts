// Without --force, git removes a worktree only if all its work is committed. That is tidying up, and is listed as one
// change instead of a deletion for each file.
import { isWithin, resolvePath } from '../model/paths.js';
import type { CallEffects } from '../session/calls/call-effects.js';

/** The method of such a change. */
export const WORKTREE_REMOVAL = 'git worktree remove';

/** The worktrees that a call removes without force. */
export function tidiedWorktrees({ programs }: CallEffects): string[] {
  return programs.flatMap(({ name, args, folder }) => {
    const [git, worktree, remove, path, ...others] = [...name.split(' '), ...args];
    const isPlainRemoval = `${git} ${worktree} ${remove}` === WORKTREE_REMOVAL && others.length === 0;
    return isPlainRemoval && path && folder ? resolvePath(folder, path) : [];
  });
}

export const isRemovedWith = (worktree: string, change: { path: string | null; action: string }): boolean =>
  change.action === 'delete' && change.path !== null && isWithin(worktree, change.path);
