// Whether a code restore to a change's own prompt would undo it.
import type { Backups, Change } from '../history/types.js';
import type { Prompted } from '../model/prompted.js';
import { END_OF_TIME } from '../model/time/bounds.js';
import { mayPrecede, type NoBackupReason, noBackupReasonOf } from './file-result.js';
import { trackedMatcher } from './verdict.js';

export interface Restorable {
  /** Null when in doubt. */
  restorable: boolean | null;
  gap: NoBackupReason;
}

export function restorableTest(backups: Backups): (change: Change, prompt: Prompted | null) => Restorable {
  const mayBeTracked = trackedMatcher(backups.tracked(END_OF_TIME));
  return (change, prompt) => {
    const { path, target, at } = change;
    const backup = prompt && path !== null && target === 'file' ? backups.backupFor(prompt, path, END_OF_TIME) : null;
    const gap = noBackupReasonOf(change, backup);
    if (backup) return { restorable: at > backup.at || (mayPrecede(backup, change, END_OF_TIME) ? null : false), gap };
    const isInDoubt =
      target !== 'file' && prompt !== null && backups.hasCheckpoint(prompt.promptId) && mayBeTracked(path);
    return { restorable: isInDoubt ? null : false, gap };
  };
}
