// "Restore code" leaves no fork. It shows when tracked files go back to a checkpoint with no call to explain it.
import { Stretch } from './aftermath.js';
import { type Snapshot, sameContent } from './checkpoints.js';
import { type History, indexAt, type Moment } from './history.js';

export interface CodeRestore {
  snapshot: Snapshot;
  /** The latest prompt that fits, and the earliest. */
  target: Moment;
  earliest: Moment;
}

/** The client keeps this many checkpoints, so no restore goes further back. */
const CHECKPOINTS_KEPT = 100;

/** `prompts` and `menus` (the times at which the menu was opened) are in order. */
export function findCodeRestores(history: History, prompts: Moment[], menus: string[]): CodeRestore[] {
  const { checkpoints } = history;
  const targets = prompts.filter((prompt) => checkpoints.of(prompt.promptId));
  return checkpoints.snapshots.flatMap((snapshot, index) => {
    const previous = checkpoints.snapshots[index - 1];
    if (!previous || snapshot.backups.size === 0) return [];
    const menuOpened = menus.some((ts) => ts >= previous.ts && ts < snapshot.ts);
    const stretch = new Stretch(history, snapshot);
    const seen = [...snapshot.backups.keys()].flatMap((path) => {
      const backup = stretch.seen(path);
      if (!backup) return [];
      // With no sign of the menu, a script may be what put the file back, and anything may have removed a new one.
      const unexplained = menuOpened || (!stretch.isBlurred(path) && backup.name !== '');
      return { path, backup, surprise: unexplained && stretch.leftOtherThan(path, backup) === 'sure' };
    });
    if (!seen.some((file) => file.surprise)) return [];

    const fits = ({ promptId }: Moment) =>
      promptId !== snapshot.promptId &&
      seen.every(({ path, backup, surprise }) => {
        const wanted = checkpoints.backupFor(promptId, path, snapshot.ts);
        const same = wanted && sameContent(backup, wanted);
        return surprise ? same === true : same !== false;
      });
    const end = indexAt(targets, (prompt) => prompt.ts, snapshot.ts);
    const fitting = targets.slice(Math.max(0, end - CHECKPOINTS_KEPT - 1), end).filter(fits);
    const [earliest, target] = [fitting[0], fitting.at(-1)];
    return target && earliest ? { snapshot, target, earliest } : [];
  });
}
