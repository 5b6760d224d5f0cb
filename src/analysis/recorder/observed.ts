// What the snapshots show of one rewind. It is stored with the rewind, and `judge.ts` makes the verdict of it.
import { groupBy } from '../../collections.js';
import type { Replayed } from '../replay/calls.js';
import type { FileOutcome, FileResult, Reason } from '../rewind/file-result.js';
import { type AuthoredChange, names } from './authors.js';
import { isOwnWork, isUndone, leftovers, type Undone } from './leftovers.js';
import type { Recording } from './recording.js';
import type { PlacedRewind } from './rewinds.js';
import type { WatchedPaths } from './watched-paths.js';

export interface Observed {
  watched: WatchedPaths;
  /** The rewind changed a file. */
  didRestore: boolean;
  /** Every watched file that it changed or left changed. */
  files: FileResult[];
  /** The calls whose work was still going on at the last snapshot. */
  unfinished: number[];
}

type Calls = Map<string | null, Replayed>;

/** What became of a path, with the change that best explains it. */
type Explained = [change: AuthoredChange, outcome: FileOutcome, reason: Reason | null];

/** Null if there is a gap between the target prompt and the rewind. `calls` are by their id. */
export function observe(
  recording: Recording,
  { row, seen }: PlacedRewind,
  calls: Calls,
): Omit<Observed, 'unfinished'> | null {
  if (!seen) return null;
  const { recordedTimes, watched, changes } = recording;
  const undone = undoneBy(recording, row.targetTs, seen.snapshot);
  if (!recordedTimes.sawAll(undone.since, undone.until)) return null;

  const restored = new Set(seen.restored);
  const onRestored = changes.filter(({ at, path }) => restored.has(path) && at > undone.since && at <= undone.until);
  const place = recording.timeline.placeOf(seen.snapshot);
  // A later one for the same path replaces an earlier one.
  const explained = [
    ...(row.earliestTs < row.targetTs ? leftIfFurther(recording, { ...undone, since: row.earliestTs }) : []),
    ...[...groupBy(onRestored, ({ path }) => path).values()].map(explainRestored),
    ...[...leftovers(changes, watched.project, undone)].map(([path, onPath]) =>
      explainLeft(onPath, { isRestored: restored.has(path), place, calls }),
    ),
  ];
  const results = explained.map(([{ path, callId }, outcome, reason]): [string, FileResult] => {
    return [path, { path, target: 'file', outcome, reason, call: calls.get(callId)?.call.id ?? null }];
  });
  return { watched, didRestore: restored.size > 0, files: [...new Map(results).values()] };
}

function undoneBy({ timeline, recordedTimes }: Recording, since: string, snapshotId: string): Undone {
  const place = timeline.placeOf(snapshotId);
  const until = timeline.at(place).startedAt;
  // Without the mod, the snapshot is that of the next prompt, which is stamped a moment earlier and was not undone.
  return { since, promptsUntil: recordedTimes.promptTimes.get(place) ?? until, until };
}

/** The user may have gone back as far as the earliest prompt that fits, and then more was left. */
function leftIfFurther(recording: Recording, furthest: Undone): Explained[] {
  const { timeline, changes, watched } = recording;
  // What an earlier rewind left is listed under that one.
  const earlier = timeline.rewinds
    .map(({ target, snapshot }) => undoneBy(recording, target.ts, snapshot))
    .filter(({ until }) => until < furthest.until);
  const isDoubt = (change: AuthoredChange) =>
    change.by === 'session' && !earlier.some((each) => isUndone(change, each));
  return [...leftovers(changes, watched.project, furthest).values()].flatMap((onPath): Explained[] => {
    const change = onPath.findLast(isDoubt);
    return change ? [[change, 'maybe-left-behind', 'earlier-prompt']] : [];
  });
}

function explainRestored(onPath: AuthoredChange[]): Explained {
  const lost = onPath.findLast(({ by }) => by === 'outside');
  if (lost) return [lost, 'overwritten', 'changed-outside'];
  return [onPath.findLast(({ callId }) => callId !== null) ?? (onPath[0] as AuthoredChange), 'restored', null];
}

/** `place` is that of the first snapshot after the rewind. */
function explainLeft(
  onPath: AuthoredChange[],
  { isRestored, place, calls }: { isRestored: boolean; place: number; calls: Calls },
): Explained {
  const last = onPath.at(-1) as AuthoredChange;
  // Without the mod, that snapshot comes at the next prompt, so the user may have edited a restored file since.
  const hasBackup = onPath.some((change) => change.run?.kind === 'edit' && names(change.run, change));
  if (hasBackup && last.by === 'outside' && last.seenIn === place)
    return [last, 'maybe-left-behind', 'changed-outside'];
  const own = onPath.findLast(({ by }) => by === 'session') ?? onPath.findLast(isOwnWork);
  if (own) return [own, isRestored ? 'partly-restored' : 'left-behind', reasonFor(own, calls)];
  const unsure = onPath.findLast(({ by }) => by === 'unsure');
  return unsure ? [unsure, 'maybe-left-behind', 'side-by-side'] : [last, 'maybe-left-behind', 'changed-outside'];
}

/** Why no backup undid the change. The transcript's verdict has a finer reason where there was a backup. */
function reasonFor({ run, callId, path }: AuthoredChange, calls: Calls): Reason {
  if (!run) return 'before-backup';
  if (run.kind === 'background') return 'background';
  if (run.kind === 'hooks' || (run.kind === 'edit' && !run.writes?.has(path))) return 'hook';
  if (run.agent) return 'subagent';
  if (run.kind === 'edit') return 'backup-missing';
  return calls.get(callId)?.call.tool === '!' ? 'user-command' : 'bash';
}
