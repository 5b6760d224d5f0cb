// What a code restore to a prompt undoes and what it leaves. Past rewinds and previews both come here.
import { compareText, groupBy } from '../../collections.js';
import type { Aftermath } from './aftermath.js';
import { type FileResult, type Reason, rankOf, resultFor, resultOfPath } from './file-result.js';
import { between, type FullHistory, type Moment, matters, type Remark, type Step } from './history.js';
import { trackedMatcher } from './restorable.js';

export type Verdict = 'safe' | 'uncertain' | 'unsafe';

export interface Judgement {
  verdict: Verdict;
  reason: Reason | null;
  /** Worst first. */
  files: FileResult[];
  /** What the verdict takes on trust, and the commits and pushes that stay. */
  remarks: Omit<Remark, 'at' | 'runsUntil'>[];
  /** A call in that time could not be read, so nothing is known of what it did. */
  incomplete: boolean;
}

export interface Restore {
  target: Moment;
  until: string;
  /** What the snapshot after a past rewind showed. */
  aftermath?: Aftermath;
  /** Steps of the undone turns that came after the restore. */
  late?: Step[];
}

/** A path or, for files that are not known, the call that changed them. */
type Key = string | number | null;

export const keyOf = ({ path, call }: Pick<FileResult, 'path' | 'call'>): Key => path ?? call;

export function judge(history: FullHistory, restore: Restore): Judgement {
  const { target, until } = restore;
  const tracked = history.checkpoints.of(target.promptId) ? history.checkpoints.tracked(until) : [];
  const worstByKey = new Map<Key, FileResult>();
  for (const result of [
    ...resultsOfUndoneTurns(history, restore, tracked),
    ...resultsOfLateWork(restore.late ?? []),
    ...resultsOfEarlierJobs(history, restore),
    ...resultsOfOtherSessions(history, restore, tracked),
    ...resultsOfOutsideWrites(history, restore),
  ]) {
    const known = worstByKey.get(keyOf(result));
    if (!known || rankOf(result) < rankOf(known)) worstByKey.set(keyOf(result), result);
  }
  return judgementOf([...worstByKey.values()], {
    remarks: remarksOn(history, restore),
    incomplete: history.lostCalls.some((ts) => ts >= target.ts && ts < until),
  });
}

const byPath = (steps: Step[]) => [...groupBy(steps.filter(matters), keyOf).values()];

function resultsOfUndoneTurns(history: FullHistory, restore: Restore, tracked: string[]): FileResult[] {
  const { target, until, aftermath } = restore;
  const undone = between(history.steps, target.ts, until);
  const mayBeTracked = trackedMatcher(tracked);
  const linked = new Set(undone.flatMap((step) => (step.linked ? [step.path, step.origin] : [])));
  return byPath(undone).flatMap((steps) => {
    const first = steps[0] as Step;
    const backup = first.path === null ? null : history.checkpoints.backupFor(target.promptId, first.path, until);
    const result = resultOfPath(steps, backup, { aftermath, isLinked: linked.has(first.path) });
    if (!result) return [];
    if (result.outcome === 'left-behind' && result.target !== 'file' && mayBeTracked(first))
      return { ...result, outcome: 'maybe-left-behind' };
    // A restore stops no job, so one that is still running can write the file again.
    const running = steps.find((step) => step.runsUntil !== null && step.runsUntil >= until);
    return running && result.outcome === 'restored' ? resultFor(running, 'maybe-left-behind', 'background') : result;
  });
}

const resultsOfLateWork = (late: Step[]) => byPath(late).flatMap((steps) => resultOfPath(steps, null) ?? []);

/** A job that began before the target prompt may have done its writing before it too. */
function resultsOfEarlierJobs(history: FullHistory, { target, until }: Restore): FileResult[] {
  const isUndone = ({ path, runsUntil }: Step) => {
    const backup = path === null ? null : history.checkpoints.backupFor(target.promptId, path, until);
    const wasTracked = path !== null && history.checkpoints.isTracked(path, target.ts);
    return backup !== null && wasTracked && runsUntil !== null && runsUntil < until;
  };
  return history
    .runningAt(target.ts)
    .filter((step) => matters(step) && !isUndone(step))
    .map((step) => resultFor(step, 'maybe-left-behind', 'background'));
}

function resultsOfOtherSessions(history: FullHistory, { target, until }: Restore, tracked: string[]): FileResult[] {
  return tracked.flatMap((path) => {
    const backup = history.checkpoints.backupFor(target.promptId, path, until);
    const since = backup && backup.ts > target.ts ? backup : target;
    const other = history.otherWork(path, since.ts, until);
    if (!other) return [];
    const outcome = other.sure ? 'overwritten' : 'maybe-left-behind';
    return { path, target: 'file', outcome, reason: 'other-session', call: other.call };
  });
}

/** Another session's work on an untracked file is its own affair. */
function resultsOfOutsideWrites(history: FullHistory, { target, until }: Restore): FileResult[] {
  return between(history.outsideWrites, target.ts, until)
    .filter(({ path }) => !history.otherWork(path, target.ts, until))
    .map(({ path, at }) => {
      const backup = history.checkpoints.backupFor(target.promptId, path, until);
      const outcome = backup && backup.ts <= at ? 'overwritten' : 'maybe-left-behind';
      return { path, target: 'file', outcome, reason: 'changed-outside', call: null };
    });
}

/** An assumption is listed once, under the first call that needs it. */
function remarksOn({ remarks }: FullHistory, { target, until }: Restore): Remark[] {
  const assumed = new Set<string>();
  return remarks.filter(({ at, runsUntil, kind, text }) => {
    if (at >= until || (runsUntil ?? at) < target.ts) return false;
    if (kind !== 'assumption') return true;
    const isNew = !assumed.has(text);
    assumed.add(text);
    return isNew;
  });
}

/** Unknown files come last. */
export const comparePaths = (a: string | null, b: string | null): number =>
  a === null || b === null ? Number(a === null) - Number(b === null) : compareText(a, b);

export function judgementOf(
  results: FileResult[],
  { remarks, incomplete }: Pick<Judgement, 'remarks' | 'incomplete'>,
): Judgement {
  const files = results.toSorted((a, b) => rankOf(a) - rankOf(b) || comparePaths(a.path, b.path));
  const [worst] = files;
  if (worst && worst.outcome !== 'restored') {
    const verdict = worst.outcome === 'maybe-left-behind' ? 'uncertain' : 'unsafe';
    return { verdict, reason: worst.reason, files, remarks, incomplete };
  }
  if (incomplete) return { verdict: 'uncertain', reason: 'possible-change', files, remarks, incomplete };
  return { verdict: 'safe', reason: null, files, remarks, incomplete };
}
