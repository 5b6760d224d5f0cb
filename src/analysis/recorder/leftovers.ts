// What differs between a prompt and the moment after a rewind to it.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import type { Scope } from '../../model/change.js';
import { isWithin } from '../../model/paths.js';
import { scopeOf } from '../replay/scope.js';
import { type AuthoredChange, isClaudeSettings } from './authors.js';
import { isNetChange } from './timeline.js';

/** A name such as `dist` only suggests build output. If git does not ignore the folder, its files are the user's. */
export function scopeOfSeen({ path, isIgnored, run }: AuthoredChange, project: string): Scope {
  // All that is watched out there is the user's own CLAUDE.md and settings.
  if (!isWithin(project, path)) return 'outside';
  const cause = { kind: run?.writes?.get(path) ?? 'opaque', method: 'unknown', isFile: true };
  const scopeAt = (place: string) => scopeOf(place, cause, { project, scratchpads: [] });
  const scope = scopeAt(path);
  return scope === 'generated' && !isIgnored ? scopeAt(`${project}/${posix.basename(path)}`) : scope;
}

/** The time that a rewind took back. */
export interface Undone {
  /** When the target prompt was sent. */
  since: string;
  /** The prompts before this were undone. */
  promptsUntil: string;
  /** The first snapshot after the rewind. */
  until: string;
}

/** Work that the undone turns had set going counts even where it wrote after the rewind. */
export function isUndone({ at, run }: AuthoredChange, { since, promptsUntil, until }: Undone): boolean {
  if (at > since && at <= until) return true;
  return run?.promptTs !== undefined && run.promptTs >= since && run.promptTs < promptsUntil;
}

/** The changes to each path that ended other than it was at the target prompt. Build output does not count. */
export function leftovers(changes: AuthoredChange[], project: string, undone: Undone): Map<string, AuthoredChange[]> {
  const relevant = changes.filter((change) => isUndone(change, undone));
  const left = [...groupBy(relevant, ({ path }) => path)].filter(([path, onPath]) => {
    const isOutsideOnly = onPath.every(({ by }) => by === 'outside');
    if (!isNetChange(onPath) || (isOutsideOnly && isClaudeSettings(path))) return false;
    return onPath.some((change) => ['project', 'outside'].includes(scopeOfSeen(change, project)));
  });
  return new Map(left);
}

/** Whether the session is known to have had a hand in it. */
export const isOwnWork = ({ by }: AuthoredChange): boolean => by === 'session' || by === 'rewind';
