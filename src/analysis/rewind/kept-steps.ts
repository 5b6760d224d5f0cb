// A change is undone exactly when the backup that a restore uses was taken before it.
import type { Backup } from './checkpoints.js';
import { ABSENT } from './contents.js';
import type { Step } from './history.js';

/** Why a restore does not undo a change. */
export type NoBackupReason =
  'bash' | 'subagent' | 'user-command' | 'hook' | 'before-backup' | 'late-backup' | 'checkpoints-off';

export interface KeptSteps {
  /** How many of the path's steps the backup already holds, so that a restore keeps them. */
  kept: number;
  /** The last of those are edits that the backup is dated after, and nothing says whether it holds them. */
  inDoubt: number;
}

/** `steps` are one path's, in order. `snapshotAfter` names the first snapshot after the restore, if that was made. */
export function stepsKeptBy(steps: Step[], backup: Backup | null, snapshotAfter?: string): KeptSteps {
  if (!backup) return { kept: steps.length, inDoubt: 0 };
  // Results of parallel calls can be stamped together, so the edit that caused the backup is a surer mark than a time.
  const cause = steps.findIndex((step) => step.actor === 'edit-tool' && step.ts <= backup.ts);
  const firstAfter = steps.findIndex((step) => step.at > backup.ts);
  const kept = Math.max(firstAfter < 0 ? steps.length : firstAfter, cause);
  if (cause < 0 || cause === kept) return { kept, inDoubt: 0 };

  const late = steps.slice(cause, kept);
  const first = late[0] as Step;
  const holdsOldText = backup.name === '' ? first.contentBefore === ABSENT : holds(backup, first.digestBefore);
  if (holdsOldText) return { kept: cause, inDoubt: 0 };
  const holdsEditedText =
    late.some((step) => holds(backup, step.digestAfter)) ||
    (backup.name !== '' && first.contentBefore === ABSENT && backup.digest !== null) ||
    wasKeptUnchanged(backup, steps[kept], snapshotAfter);
  return { kept, inDoubt: holdsEditedText ? 0 : late.length };
}

/**
 * A snapshot keeps a backup only while the file equals it. So one that is kept, with no step in between, holds what the
 * edit left. After a restore the file equals the backup whatever that holds.
 */
function wasKeptUnchanged({ keptBy }: Backup, nextStep: Step | undefined, snapshotAfter: string | undefined): boolean {
  if (!keptBy || keptBy.promptId === snapshotAfter) return false;
  return nextStep === undefined || nextStep.at > keptBy.ts;
}

export const holds = (backup: Backup, digest: string | null): boolean => digest !== null && backup.digest === digest;

/** Why no backup undoes the step. */
export function noBackupReasonOf(step: Step, backup: Backup | null): NoBackupReason {
  if (step.actor === 'user') return 'user-command';
  if (step.actor === 'edit-tool') return backup ? 'late-backup' : 'checkpoints-off';
  if (backup) return 'before-backup';
  return step.actor === 'worktree-agent' ? 'subagent' : step.actor;
}
