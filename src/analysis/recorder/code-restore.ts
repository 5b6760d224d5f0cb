// Nothing announces "Restore code". It shows as the edited files all going back to what one prompt had seen.

import { isLink, type PromptRef } from '../../sources/recorder/entries.js';
import { CHECKPOINTS_KEPT } from '../rewind/history.js';
import type { TimedChange, Timeline } from './timeline.js';

export interface CodeRestore {
  /** The latest prompt that fits, and the earliest. */
  target: PromptRef;
  earliest: PromptRef;
  restored: TimedChange[];
}

/** The files that Claude Code has backed up by that snapshot, each with the place of its first edit. */
function backedUpFiles(timeline: Timeline, place: number): Map<string, number> {
  const files = new Map<string, number>();
  for (const [index, { call }] of timeline.snapshots.slice(0, place).entries()) {
    if (call?.edited && !call.agent && !files.has(call.edited)) files.set(call.edited, index);
  }
  return files;
}

/** Whether the snapshot at `place` looks like the first after a code restore. `prompts` are in order. */
export function findCodeRestore(timeline: Timeline, place: number, prompts: PromptRef[]): CodeRestore | null {
  const backedUp = backedUpFiles(timeline, place);
  const restored = timeline.changes.filter(({ seenIn, path }) => seenIn === place && backedUp.has(path));
  if (restored.length === 0) return null;
  const now = timeline.at(place).startedAt;

  const fits = ({ ts }: PromptRef) =>
    [...backedUp].every(([path, firstEdit]) => {
      const current = timeline.versionAt(path, now);
      if (current === undefined) return true;
      const beforeEdit = timeline.at(firstEdit - 1)?.startedAt ?? ts;
      // A file that was first edited after the prompt goes back only as far as its first backup.
      const wanted = timeline.versionAt(path, ts > beforeEdit ? ts : beforeEdit) ?? null;
      // A restore skips a path that has become a link.
      return current?.id === wanted?.id || isLink(current);
    });
  const fitting = prompts.slice(-CHECKPOINTS_KEPT).filter((prompt) => prompt.ts < now && fits(prompt));
  const [earliest, target] = [fitting[0], fitting.at(-1)];
  return target && earliest ? { target, earliest, restored } : null;
}

/**
 * The files that a known rewind changed, where `place` is the first snapshot after it. Others can change files at
 * about the same time, so one sign is not enough.
 */
export function restoredIn(timeline: Timeline, place: number, target: PromptRef): string[] {
  const backedUp = backedUpFiles(timeline, place);
  const isJustAfter = timeline.at(place).trigger === 'rewind';
  const isRestored = ({ path, after }: TimedChange) => {
    const signs = [isJustAfter, backedUp.has(path), after?.id === timeline.versionAt(path, target.ts)?.id];
    return signs.filter(Boolean).length >= 2;
  };
  return timeline.changes.filter((change) => change.seenIn === place && isRestored(change)).map(({ path }) => path);
}
