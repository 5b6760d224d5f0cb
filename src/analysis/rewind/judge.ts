// What a code restore to a prompt undoes and what it leaves. Past rewinds and previews both come here.
import { compareText, groupBy } from '../../collections.js';
import type { Target } from '../../model/change.js';
import type { Aftermath } from './aftermath.js';
import type { Backup } from './checkpoints.js';
import { coverageOf, type Gap, gapOf } from './coverage.js';
import { type FullHistory, isFirm, type Moment, matters, type Step, stepsBetween } from './history.js';
import { trackedMatcher } from './restorable.js';

/** Worst first. */
export const OUTCOMES = ['left-behind', 'partly-restored', 'overwritten', 'maybe-left-behind', 'restored'] as const;
export type FileOutcome = (typeof OUTCOMES)[number];
export type Reason = Gap | 'possible-change' | 'backup-missing' | 'link' | 'other-session';
export type Verdict = 'safe' | 'uncertain' | 'unsafe';

export interface FileResult {
  path: string | null;
  target: Target;
  outcome: FileOutcome;
  reason: Reason | null;
  /** The call that best explains the outcome. */
  call: number;
}

export interface Judgement {
  verdict: Verdict;
  reason: Reason | null;
  /** Worst first. */
  files: FileResult[];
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

export function judge(history: FullHistory, restore: Restore): Judgement {
  const { target, until } = restore;
  const { checkpoints } = history;
  const window = stepsBetween(history, target.ts, until);
  const tracked = checkpoints.of(target.promptId) ? checkpoints.tracked(until) : [];
  const mayBeTracked = trackedMatcher(tracked);
  const linked = new Set(window.flatMap((step) => (step.linked ? [step.path, step.origin] : [])));

  const results = new Map<string | number, FileResult>();
  for (const [key, steps] of byPath(window)) {
    const first = steps[0] as Step;
    const backup = first.path === null ? null : checkpoints.backupFor(target.promptId, first.path, until);
    let result = resultOf(steps, backup);
    if (result?.outcome === 'left-behind' && result.target !== 'file' && mayBeTracked(first)) {
      result = { ...result, outcome: 'maybe-left-behind' };
    }
    if (result?.outcome === 'restored' && backup)
      result = ifSkipped(result, backup, linked.has(result.path), restore.aftermath);
    if (result) results.set(key, result);
  }

  const unlessWorse = (key: string | number, result: FileResult | null) => {
    if (result && rank(result) < rank(results.get(key))) results.set(key, result);
  };
  for (const [key, steps] of byPath(restore.late ?? [])) unlessWorse(key, resultOf(steps, null));
  for (const path of tracked) {
    const backup = checkpoints.backupFor(target.promptId, path, until);
    const since = backup && backup.ts > target.ts ? backup : target;
    const other = history.otherWork(path, since.ts, until);
    const outcome = other?.sure ? 'overwritten' : 'maybe-left-behind';
    if (other) unlessWorse(path, { path, target: 'file', outcome, reason: 'other-session', call: other.call });
  }
  return judgementOf(
    [...results.values()],
    history.lostCalls.some((ts) => ts >= target.ts && ts < until),
  );
}

const byPath = (steps: Step[]) => groupBy(steps.filter(matters), (step) => step.path ?? step.call);
const rank = (result: FileResult | undefined) => OUTCOMES.indexOf(result?.outcome ?? 'restored');

/** Unknown files come last. */
const comparePaths = (a: string | null, b: string | null) =>
  a === null || b === null ? Number(a === null) - Number(b === null) : compareText(a, b);

export function judgementOf(results: FileResult[], incomplete: boolean): Judgement {
  const files = results.toSorted((a, b) => rank(a) - rank(b) || comparePaths(a.path, b.path));
  const worst = files[0];
  if (worst && worst.outcome !== 'restored') {
    return {
      verdict: worst.outcome === 'maybe-left-behind' ? 'uncertain' : 'unsafe',
      reason: worst.reason,
      files,
      incomplete,
    };
  }
  return {
    verdict: incomplete ? 'uncertain' : 'safe',
    reason: incomplete ? 'possible-change' : null,
    files,
    incomplete,
  };
}

const isNetChange = (steps: Step[]) => steps.length > 0 && steps[0]?.contentBefore !== steps.at(-1)?.contentAfter;

/** Null when the path ends as it began with no help from the restore. */
function resultOf(steps: Step[], backup: Backup | null): FileResult | null {
  const result = (outcome: FileOutcome, reason: Reason | null, { path, target, call }: Step): FileResult => ({
    path,
    target,
    outcome,
    reason,
    call,
  });
  const { kept, inDoubt } = coverageOf(steps, backup);
  const left = steps.slice(0, kept - inDoubt);
  const firm = left.filter(isFirm);
  if (isNetChange(left) && isNetChange(firm)) {
    const step = firm.at(-1) as Step;
    return result(kept < steps.length ? 'partly-restored' : 'left-behind', gapOf(step, backup), step);
  }
  if (inDoubt > 0) return result('maybe-left-behind', 'late-backup', steps[kept - inDoubt] as Step);
  if (isNetChange(left))
    return result('maybe-left-behind', 'possible-change', left.findLast((step) => !isFirm(step)) as Step);
  return kept < steps.length ? result('restored', null, steps.at(-1) as Step) : null;
}

/** The client skips a path that has become a link or whose backup is gone, and records nothing of it. */
function ifSkipped(result: FileResult, backup: Backup, linked: boolean, aftermath: Aftermath | undefined): FileResult {
  const path = result.path as string;
  if (aftermath?.matching.has(path)) return result;
  const missing = backup.name !== '' && backup.digest === null;
  const reason = missing && !linked ? 'backup-missing' : 'link';
  const unchanged = aftermath?.codeRestored === 'yes' ? aftermath.differing.get(path) : undefined;
  // A file that differs for no known reason may have been edited by hand just after the restore.
  if (unchanged || (unchanged === false && linked)) return { ...result, outcome: 'left-behind', reason };
  return missing || linked || unchanged === false ? { ...result, outcome: 'maybe-left-behind', reason } : result;
}
