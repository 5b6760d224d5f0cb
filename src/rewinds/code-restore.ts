// "Restore code" leaves no fork. It shows when tracked files go back to a checkpoint with no call to explain it.
import { isFirm, isLinkState, isNamed, isSeen } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Backups, Change, Span } from '../history/types.js';
import type { Prompted } from '../model/prompted.js';
import { later } from '../model/time/bounds.js';

/** Claude Code keeps this many checkpoints, so no restore goes further back. */
export const CHECKPOINTS_KEPT = 100;

export interface CodeRestore {
  /** The latest prompt that fits, and the earliest. */
  target: Prompted;
  earliest: Prompted;
  restored: Change[];
}

interface Pause {
  during: Span;
  /** When the tracked files were last seen before it. */
  lastSeenAt: string;
  wasMenuOpened: boolean;
  /** The prompts that the menu offered, in order. */
  targets(): Prompted[];
}

/** A job or a hook that was running gets the blame for a restore's changes, until it is known that there was one. */
export const isUnclaimed = (change: Change): boolean => change.by === null || (isSeen(change) && !isNamed(change));

/** Nothing shows its result, so a file that is then found in an earlier state may have been restored, or edited back. */
export function isBareEdit(change: Change): boolean {
  const { by, method, origin, after, because } = change;
  const isResultShown = because.some(
    (each) => each.source === 'snapshots' || (each.says === 'does' && each.claim.after),
  );
  return by !== null && isFirm(change) && method !== 'git' && origin === null && after !== null && !isResultShown;
}

export function findCodeRestore(history: History, backups: Backups, pause: Pause): CodeRestore | null {
  const { from, to } = pause.during;
  const unclaimed = history.changesIn({ from, to: later(to, 1) }).filter(isUnclaimed);
  const tracked = new Set(unclaimed.length > 0 || pause.wasMenuOpened ? backups.tracked(to) : []);
  const isRealChange = (change: Change) => isFirm(change) || history.isSame(change.before, change.after) === false;
  const restored = [
    ...unclaimed.filter((change) => tracked.has(change.path as string) && isRealChange(change)),
    ...(pause.wasMenuOpened ? [...tracked].flatMap((path) => editThatSeemsToUndo(history, path, pause) ?? []) : []),
  ];
  // With no sign of the menu, the session may itself have put the file back, and anything may have removed a new one.
  const hasNoOtherCause = (change: Change) => change.after !== null && (isSeen(change) || change.rivals.length === 0);
  const telling = new Set(
    restored.filter((change) => pause.wasMenuOpened || hasNoOtherCause(change)).map(({ path }) => path),
  );
  if (telling.size === 0) return null;

  const fits = (target: Prompted) =>
    [...tracked].every((path) => {
      const [backup, found] = [backups.backupFor(target, path, to), history.stateAt(path, to)];
      const isSame = backup ? history.isSame(found, history.stateAt(path, backup.at)) : undefined;
      // A restore skips a path that has become a link.
      return telling.has(path) ? isSame === true : isSame !== false || isLinkState(found) || backup?.isMissing;
    });
  const fitting = pause.targets().slice(-CHECKPOINTS_KEPT).filter(fits);
  const [earliest, target] = [fitting[0], fitting.at(-1)];
  return earliest && target ? { target, earliest, restored } : null;
}

/** A file that was surely edited, then changed by a command, and is now as it began. After the menu, that is a restore. */
function editThatSeemsToUndo(history: History, path: string, { lastSeenAt, during }: Pause): Change | undefined {
  const changes = history.changesTo(path).filter(({ at }) => lastSeenAt < at && at <= during.to);
  const last = changes.at(-1);
  const isUndone = ({ certainty, before }: Change) => certainty === 'observed' && history.isSame(before, last?.after);
  return last && isBareEdit(last) && changes.slice(0, -1).some(isUndone) ? last : undefined;
}
