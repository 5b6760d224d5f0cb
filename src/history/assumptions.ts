// What a history takes on trust. A verdict lists those of the prompts that it covers.
import { type Draft, isNamed, isSeen, matters } from './changes.js';
import type { Activity, Change } from './types.js';
import type { WorkingTree } from './working-tree.js';

export const ASSUMPTIONS = {
  'nothing-uncommitted': 'the files that git put back held no uncommitted work from outside the session',
  'was-new': 'a file that a command wrote and then removed had not been there before',
  'written-by-what-ran': 'a file that last changed while a command or a hook ran was changed by it',
  'own-worktree': "what a subagent changed in a worktree of its own is no part of the project's files",
  'no-further': 'it did not go back past an earlier rewind, whose leftovers are listed under that one',
} as const;

export interface Assumed {
  by: Activity;
  text: string;
  /** The file or folder that it is about. */
  place: string;
}

export function assumptionsOf(change: Change, { claims }: Draft, tree: WorkingTree): Assumed[] {
  const { by, path, target } = change;
  if (by && change.actor === 'worktree-agent')
    return [{ by, text: ASSUMPTIONS['own-worktree'], place: by.worktree as string }];
  if (!by || path === null || target !== 'file' || !matters(change)) return [];
  const assumed = (name: keyof typeof ASSUMPTIONS) => [{ by, text: ASSUMPTIONS[name], place: path }];

  if (claims.some(({ git }) => git === 'discard')) return assumed('nothing-uncommitted');
  // The other half of a move, as in `mv f.tmp f`, is not worth a line.
  if (change.after === null && change.movedTo === null && tree.get(path)?.wasNew === 'guessed')
    return assumed('was-new');
  const isByTime = isSeen(change) && change.certainty === 'inferred' && !change.isAuthorInDoubt && !isNamed(change);
  return isByTime && change.after !== null ? assumed('written-by-what-ran') : [];
}
