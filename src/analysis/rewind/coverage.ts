// A change is undone exactly when the backup that a restore uses was taken before it.
import type { Backup } from './checkpoints.js';
import { ABSENT } from './contents.js';
import type { Step } from './history.js';

export type Gap = 'bash' | 'subagent' | 'user-command' | 'before-backup' | 'late-backup' | 'checkpoints-off';

export interface BackupReach {
  /** How many of the path's steps the backup already holds, so that a restore keeps them. */
  kept: number;
  /** The last of those are edits that the backup is dated after, and its content does not say if it holds them. */
  inDoubt: number;
}

/** `steps` are one path's, in order. */
export function coverageOf(steps: Step[], backup: Backup | null): BackupReach {
  if (!backup) return { kept: steps.length, inDoubt: 0 };
  // Results of parallel calls can be stamped together, so the edit that caused the backup is a surer mark than a time.
  const cause = steps.findIndex((step) => step.actor === 'edit-tool' && step.ts <= backup.ts);
  const firstAfter = steps.findIndex((step) => step.at >= backup.ts);
  const kept = Math.max(firstAfter < 0 ? steps.length : firstAfter, cause);
  if (cause < 0 || cause === kept) return { kept, inDoubt: 0 };

  const late = steps.slice(cause, kept);
  const first = late[0] as Step;
  const heldOld = backup.name === '' ? first.contentBefore === ABSENT : holds(backup, first.digestBefore);
  if (heldOld) return { kept: cause, inDoubt: 0 };
  const heldNew =
    late.some((step) => holds(backup, step.digestAfter)) ||
    (backup.name !== '' && first.contentBefore === ABSENT && backup.digest !== null);
  return { kept, inDoubt: heldNew ? 0 : late.length };
}

export const holds = (backup: Backup, digest: string | null): boolean => digest !== null && backup.digest === digest;

/** Why no backup undoes the step. */
export function gapOf(step: Step, backup: Backup | null): Gap {
  if (step.actor === 'user') return 'user-command';
  if (step.actor === 'edit-tool') return backup ? 'late-backup' : 'checkpoints-off';
  return backup ? 'before-backup' : step.actor;
}
