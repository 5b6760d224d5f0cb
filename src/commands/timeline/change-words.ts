// The words for what a call did to files.

import { groupBy } from '../../collections.js';
import type { Ground } from '../../history/grounds.js';
import { GROUNDS } from '../../history/grounds.js';
import { WORKTREE_REMOVAL } from '../../investigation/worktree-removals.js';
import { pathIn } from '../../output/names.js';
import { someOf } from '../../output/words.js';
import type { CallChange } from './entries.js';

const VERBS: Record<string, string> = {
  write: 'wrote',
  append: 'added to',
  delete: 'deleted',
  mode: 'changed the permissions of',
};

/** A hook's changes are stored with the nearest call, under a method such as "Stop hook". */
export const isByHook = ({ method }: CallChange): boolean => method.endsWith(' hook');

function ownVerbOf({ action, evidence, moved_to, method }: CallChange): string {
  if (method === WORKTREE_REMOVAL) return `${evidence === 'possible' ? 'may have ' : ''}removed the worktree`;
  if (moved_to !== null) return evidence === 'possible' ? 'may have moved' : 'moved';
  if (evidence === 'possible') return action === 'delete' ? 'may have deleted' : 'may have changed';
  return VERBS[action] ?? 'changed';
}

/** As in "deleted", to go between the call and the name of a file. */
export const verbOf = (change: CallChange): string =>
  isByHook(change) ? `was followed by a ${change.method}, which ${ownVerbOf(change)}` : ownVerbOf(change);

/** What follows the name of a file that was moved. */
export const destinationOf = (project: string, { moved_to }: CallChange): string =>
  moved_to ? ` to ${pathIn(project, moved_to)}` : '';

export function filesOf(project: string, change: CallChange): string {
  const { path, target } = change;
  if (path === null) return 'files that it does not name';
  if (target === 'pattern' && path === project) return 'files across the project';
  return pathIn(project, path) + destinationOf(project, change);
}

export function checkpointWords(restorable: number | null): string {
  if (restorable === null) return 'its checkpoint may not bring it back';
  return restorable ? 'has a checkpoint' : 'no checkpoint';
}

/** How the change is known, and whether /rewind can undo it. */
export function certaintyOf({ path, evidence, known_from, restorable }: CallChange): string {
  const [ground] = known_from.split(',') as [Ground];
  const doubt =
    ground === 'command' ? 'not confirmed' : `${GROUNDS[ground]}, but someone else may have made the change`;
  const known = evidence === 'possible' ? doubt : GROUNDS[ground];
  return path === null ? known : `${known}; ${checkpointWords(restorable)}`;
}

/** A move is stored as a delete and a write. The words for the delete name both ends, so the write can go. */
export function withMovesOnce<Row extends CallChange>(changes: Row[]): Row[] {
  const destinations = new Set(changes.map((change) => change.moved_to));
  return changes.filter(({ path }) => path === null || !destinations.has(path));
}

/** As in "deleted a.js and b.js", naming at most `most` files. Changes with different notes get different phrases. */
export function changePhrases(
  project: string,
  changes: CallChange[],
  most: number,
  noteOn: (change: CallChange) => string = () => '',
): string[] {
  const alike = groupBy(withMovesOnce(changes), (change) => `${verbOf(change)}${noteOn(change)}`);
  return [...alike.values()].map((group) => {
    const first = group[0] as CallChange;
    const files = new Set(group.map((change) => filesOf(project, change)));
    return `${verbOf(first)} ${someOf([...files], most)}${noteOn(first)}`;
  });
}
