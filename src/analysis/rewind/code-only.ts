// "Restore code" leaves no fork. It shows when tracked files go back to a checkpoint with no call to explain it.
import { WorkSinceSnapshot } from './aftermath.js';
import { type Backup, type Snapshot, sameContent } from './checkpoints.js';
import { type History, isFirm, type Moment } from './history.js';

export interface CodeRestore {
  /** The latest prompt that fits, and the earliest. */
  target: Moment;
  earliest: Moment;
}

export interface SeenRestore extends CodeRestore {
  snapshot: Snapshot;
  /** The content of a backup shows it. Without that it is only a hint. */
  isProven: boolean;
}

export interface Surroundings {
  /** The prompts that the menu offered at that time, in order. */
  targetsAt(ts: string): Moment[];
  wasMenuOpened(since: string, until: string): boolean;
  /** Whether git moved to another commit, or reset the files, with no call to do it. */
  didGitMove(since: string, until: string): boolean;
}

/** A tracked file as it was found. It is a surprise when the session had left it otherwise. */
interface Found {
  path: string;
  backup: Backup;
  isSurprise: boolean;
}

export function findCodeRestores(history: History, around: Surroundings): SeenRestore[] {
  const { snapshots } = history.checkpoints;
  return snapshots.flatMap((snapshot, index) => {
    const previous = snapshots[index - 1];
    if (!previous || snapshot.backups.size === 0) return [];
    const wasMenuOpened = around.wasMenuOpened(previous.ts, snapshot.ts);
    const found = filesFoundBy(new WorkSinceSnapshot(history, snapshot), snapshot, wasMenuOpened);
    const surprises = found.filter((file) => file.isSurprise);
    if (surprises.length === 0 || (!wasMenuOpened && around.didGitMove(previous.ts, snapshot.ts))) return [];

    const targets = around.targetsAt(snapshot.ts).filter(({ promptId }) => promptId !== snapshot.promptId);
    const restore = restoreAmong(targets.filter((target) => fits(history, target, found, snapshot.ts)));
    const isProven = surprises.some(({ backup }) => backup.name === '' || backup.digest !== null);
    return restore ? { ...restore, snapshot, isProven } : [];
  });
}

function filesFoundBy(work: WorkSinceSnapshot, snapshot: Snapshot, wasMenuOpened: boolean): Found[] {
  return [...snapshot.backups.keys()].flatMap((path) => {
    const backup = work.seen(path);
    if (!backup) return [];
    // With no sign of the menu, the session may itself have put the file back, and anything may have removed a new one.
    const hasOtherCause = work.mayBeUnknownWork(path) || work.mayHaveUndoneItself(path) || backup.name === '';
    const isSurprise = (wasMenuOpened || !hasOtherCause) && work.leftOtherThan(path, backup) === 'sure';
    return { path, backup, isSurprise };
  });
}

/** What happened to files soon after the menu was opened. */
interface DiskAfterMenu {
  writes: { path: string; digest: string | null }[];
  wasRemoved(path: string): boolean;
}

/**
 * A restore just before quitting is followed by no snapshot. It still shows on disk, as tracked files that were written
 * or removed soon after the menu was opened, and are now as a checkpoint has them.
 */
export function findRestoreOnDisk(
  history: History,
  targets: Moment[],
  menuTs: string,
  { writes, wasRemoved }: DiskAfterMenu,
): CodeRestore | null {
  const written = new Map(writes.map(({ path, digest }) => [path, digest]));
  const lastSteps = new Map(history.steps.filter(isFirm).map((step) => [step.path, step]));
  const found = history.checkpoints.tracked(menuTs).flatMap((path): Found | [] => {
    const [digest, last] = [written.get(path), lastSteps.get(path)];
    // An edit in the same second as the opening of the menu is no restore.
    if (digest)
      return digest === last?.digestAfter ? [] : { path, backup: { name: path, ts: menuTs, digest }, isSurprise: true };
    const isRemoved = last?.action !== 'delete' && wasRemoved(path);
    return isRemoved ? { path, backup: { name: '', ts: menuTs, digest: null }, isSurprise: true } : [];
  });
  if (found.length === 0) return null;
  return restoreAmong(targets.filter((target) => fits(history, target, found, menuTs)));
}

function fits({ checkpoints }: History, { promptId }: Moment, found: Found[], until: string): boolean {
  return found.every(({ path, backup, isSurprise }) => {
    const wanted = checkpoints.backupFor(promptId, path, until);
    const isSame = wanted && sameContent(backup, wanted);
    return isSurprise ? isSame === true : isSame !== false;
  });
}

function restoreAmong(fitting: Moment[]): CodeRestore | null {
  const [earliest, target] = [fitting[0], fitting.at(-1)];
  return earliest && target ? { target, earliest } : null;
}
