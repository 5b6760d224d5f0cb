// What the snapshots show of one rewind. It is stored with the rewind, and `judge.ts` makes the verdict of it.
import { groupBy } from '../../collections.js';
import type { Replayed } from '../derive/calls.js';
import type { FileResult, Reason } from '../rewind/file-result.js';
import type { SeenChange } from './authors.js';
import { isOwnWork, leftovers } from './leftovers.js';
import type { Reach } from './reach.js';
import type { Recording } from './recording.js';
import type { PlacedRewind } from './rewinds.js';

export interface Observed {
  reach: Reach;
  /** The rewind changed a file. */
  didRestore: boolean;
  /** Every watched file that it changed or left changed. */
  files: FileResult[];
  /** The calls whose work was still going on at the last snapshot. */
  unfinished: number[];
}

/** Null if there is a gap between the target prompt and the rewind. `calls` are by their id. */
export function observe(
  { timeline, coverage, reach, changes }: Recording,
  { row, seen }: PlacedRewind,
  calls: Map<string | null, Replayed>,
): Omit<Observed, 'unfinished'> | null {
  if (!seen) return null;
  const place = timeline.placeOf(seen.snapshot);
  const until = timeline.at(place).startedAt;
  if (!coverage.sawAll(row.targetTs, until)) return null;

  const resultOf = (change: SeenChange, outcome: FileResult['outcome'], reason: Reason | null): FileResult => {
    const call = calls.get(change.callId)?.call.id ?? null;
    return { path: change.path, target: 'file', outcome, reason, call };
  };
  // Without the mod, the snapshot is that of the next prompt, which is stamped a moment earlier and was not undone.
  const promptsUntil = coverage.promptTimes.get(place) ?? until;
  const leftSince = (since: string) => leftovers(changes, reach.project, { since, promptsUntil, until });
  const restored = new Set(seen.restored);
  const results = new Map<string, FileResult>();
  const undone = changes.filter(({ at, path }) => at > row.targetTs && at <= until && restored.has(path));
  for (const [path, onPath] of groupBy(undone, (change) => change.path)) {
    const lost = onPath.findLast(({ by }) => by === 'outside');
    const last = onPath.findLast(({ callId }) => callId !== null) ?? (onPath[0] as SeenChange);
    results.set(path, lost ? resultOf(lost, 'overwritten', 'changed-outside') : resultOf(last, 'restored', null));
  }
  // The user may have gone back as far as the earliest prompt that fits, and then more was left.
  const earlier = row.earliestTs < row.targetTs ? leftSince(row.earliestTs) : [];
  // What an earlier rewind left is listed under that one.
  const wasUndoneEarlier = ({ run, at }: SeenChange) => {
    const began = run?.promptTs ?? at;
    return timeline.rewinds.some(
      (each) => each.target.ts <= began && began < timeline.timeOf(each) && timeline.timeOf(each) < until,
    );
  };
  for (const [path, onPath] of earlier) {
    const own = onPath.findLast((change) => change.by === 'session' && !wasUndoneEarlier(change));
    if (own && !results.has(path)) results.set(path, resultOf(own, 'maybe-left-behind', reasonFor(own, calls)));
  }
  for (const [path, onPath] of leftSince(row.targetTs)) {
    const last = onPath.at(-1) as SeenChange;
    const own = onPath.findLast(({ by }) => by === 'session') ?? onPath.findLast(isOwnWork);
    const unsure = onPath.findLast(({ by }) => by === 'unsure');
    // Without the mod, the snapshot comes at the next prompt, so the user may have edited a restored file since.
    const isHidden =
      last.by === 'outside' &&
      last.seenIn === place &&
      onPath.some(({ run }) => run?.kind === 'edit' && run.writes?.has(path));
    if (own && !isHidden)
      results.set(path, resultOf(own, restored.has(path) ? 'partly-restored' : 'left-behind', reasonFor(own, calls)));
    else if (unsure) results.set(path, resultOf(unsure, 'maybe-left-behind', 'side-by-side'));
    else results.set(path, resultOf(last, 'maybe-left-behind', 'changed-outside'));
  }
  return { reach, didRestore: restored.size > 0, files: [...results.values()] };
}

/** Why no backup undid the change. The transcript's verdict has a finer reason where there was a backup. */
function reasonFor({ run, callId, path }: SeenChange, calls: Map<string | null, Replayed>): Reason {
  if (!run) return 'before-backup';
  if (run.kind === 'background') return 'background';
  if (run.kind === 'hooks' || (run.kind === 'edit' && !run.writes?.has(path))) return 'hook';
  if (run.agent) return 'subagent';
  if (run.kind === 'edit') return 'backup-missing';
  return calls.get(callId)?.call.tool === '!' ? 'user-command' : 'bash';
}
