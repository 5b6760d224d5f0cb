// "Restore code" leaves no fork. It shows when tracked files go back to a checkpoint with no call to explain it.
import { Stretch } from './aftermath.js';
import { type Snapshot, sameContent } from './checkpoints.js';
import { type History, indexAt, type Moment } from './history.js';

export interface CodeRestore {
  snapshot: Snapshot;
  target: Moment;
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
    const menuOpened = (menus[indexAt(menus, (ts) => ts, previous.ts)] ?? '~') < snapshot.ts;
    const stretch = new Stretch(history, snapshot);
    const seen = [...snapshot.backups.keys()].flatMap((path) => {
      const backup = stretch.seen(path);
      if (!backup) return [];
      const sign = stretch.leftOtherThan(path, backup);
      return { path, backup, surprise: menuOpened ? sign !== 'no' : sign === 'sure' && !stretch.isBlurred(path) };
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
    const target = targets.slice(Math.max(0, end - CHECKPOINTS_KEPT - 1), end).findLast(fits);
    return target ? { snapshot, target } : [];
  });
}
