// Whether a rewind of a change's own turn would undo it.
import { groupBy } from '../../collections.js';
import { matcherOf } from '../../model/pattern.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { Backup, Checkpoints } from './checkpoints.js';
import type { Step } from './history.js';
import { type NoBackupReason, noBackupReasonOf, stepsKeptBy } from './kept-steps.js';

export interface Restorable {
  /** Null when in doubt. */
  restorable: boolean | null;
  gap: NoBackupReason;
}

/** Tests whether a pattern or an unknown target could be nothing but files that a restore sets. */
export function trackedMatcher(tracked: string[]): (step: Step) => boolean {
  const answers = new Map<string | null, boolean>();
  return ({ path }) => {
    if (!answers.has(path)) answers.set(path, path === null ? tracked.length > 0 : tracked.some(matcherOf(path)));
    return answers.get(path) as boolean;
  };
}

/** For each step, whether a code restore to its own prompt would undo it. */
export function restorableSteps(
  steps: Step[],
  promptOf: (step: Step) => string | null,
  checkpoints: Checkpoints,
): Map<Step, Restorable> {
  const found = new Map<Step, Restorable>();
  const mayBeTracked = trackedMatcher(checkpoints.tracked(END_OF_TIME));
  const record = (step: Step, restorable: boolean | null, backup: Backup | null) =>
    found.set(step, { restorable, gap: noBackupReasonOf(step, backup) });
  for (const [prompt, underPrompt] of groupBy(steps, promptOf)) {
    for (const [path, onPath] of groupBy(underPrompt, (step) => (step.target === 'file' ? step.path : null))) {
      if (path === null) {
        const hasCheckpoint = prompt !== null && checkpoints.of(prompt) !== undefined;
        for (const step of onPath) record(step, hasCheckpoint && mayBeTracked(step) ? null : false, null);
        continue;
      }
      const backup = checkpoints.backupFor(prompt, path, END_OF_TIME);
      const { kept, inDoubt } = stepsKeptBy(onPath, backup);
      for (const step of onPath.slice(0, kept - inDoubt)) record(step, false, backup);
      for (const step of onPath.slice(kept - inDoubt, kept)) record(step, null, backup);
      for (const step of onPath.slice(kept)) record(step, true, backup);
    }
  }
  return found;
}
