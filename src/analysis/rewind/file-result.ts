// What a restore does to one path.
import type { Target } from '../../model/change.js';
import type { Aftermath } from './aftermath.js';
import type { Backup } from './checkpoints.js';
import { ABSENT } from './contents.js';
import { changesMode, isFirm, type Step } from './history.js';
import { type NoBackupReason, noBackupReasonOf, stepsKeptBy } from './kept-steps.js';

/** Worst first. */
export const OUTCOMES = ['left-behind', 'partly-restored', 'overwritten', 'maybe-left-behind', 'restored'] as const;
export type FileOutcome = (typeof OUTCOMES)[number];

export type Reason =
  | NoBackupReason
  | 'possible-change'
  | 'background'
  | 'earlier-prompt'
  | 'backup-missing'
  | 'link'
  | 'other-session'
  | 'changed-outside'
  | 'side-by-side';

export interface FileResult {
  path: string | null;
  target: Target;
  outcome: FileOutcome;
  reason: Reason | null;
  /** The call that best explains the outcome. */
  call: number | null;
}

interface Circumstances {
  aftermath?: Aftermath;
  /** The path became a link, or got one. */
  isLinked?: boolean;
}

export const rankOf = ({ outcome }: FileResult): number => OUTCOMES.indexOf(outcome);

export function resultFor({ path, target, call }: Step, outcome: FileOutcome, reason: Reason | null): FileResult {
  return { path, target, outcome, reason, call };
}

/** `steps` are the path's, in order. Null when it ends as it began with no help from the restore. */
export function resultOfPath(steps: Step[], backup: Backup | null, known: Circumstances = {}): FileResult | null {
  const ofContent = steps.filter((step) => !changesMode(step));
  const isGone = ofContent.at(-1)?.contentAfter === ABSENT;
  const ofMode = isGone ? [] : steps.filter(changesMode);
  const [worst] = [ofContent, ofMode]
    .flatMap((series) => resultOfSeries(series, backup, known.aftermath) ?? [])
    .sort((a, b) => rankOf(a) - rankOf(b));
  if (worst?.outcome === 'restored' && backup) return unlessSkipped(worst, backup, known);
  return worst ?? null;
}

const isNetChange = (steps: Step[]) => steps.length > 0 && steps[0]?.contentBefore !== steps.at(-1)?.contentAfter;

function resultOfSeries(steps: Step[], backup: Backup | null, aftermath: Aftermath | undefined): FileResult | null {
  const { kept, inDoubt } = stepsKeptBy(steps, backup, aftermath?.snapshotId);
  const left = steps.slice(0, kept - inDoubt);
  const firm = left.filter(isFirm);
  if (isNetChange(left) && isNetChange(firm)) {
    const step = firm.at(-1) as Step;
    const isPartly = steps.slice(kept).some(isFirm);
    return resultFor(step, isPartly ? 'partly-restored' : 'left-behind', noBackupReasonOf(step, backup));
  }
  if (inDoubt > 0) return resultFor(steps[kept - inDoubt] as Step, 'maybe-left-behind', 'late-backup');
  if (isNetChange(left)) {
    const step = left.findLast((each) => !isFirm(each)) as Step;
    return resultFor(step, 'maybe-left-behind', step.actor === 'hook' ? 'hook' : 'possible-change');
  }
  if (kept === steps.length) return null;
  return resultFor(steps.findLast(isFirm) ?? (steps.at(-1) as Step), 'restored', null);
}

/** Claude Code skips a path that has become a link or whose backup is gone, and records nothing of it. */
function unlessSkipped(result: FileResult, backup: Backup, { aftermath, isLinked }: Circumstances): FileResult {
  const path = result.path as string;
  if (aftermath?.matching.has(path)) return result;
  const isMissing = backup.name !== '' && backup.digest === null;
  const reason = isMissing && !isLinked ? 'backup-missing' : 'link';
  const found = aftermath?.codeRestored === 'yes' ? aftermath.differing.get(path) : undefined;
  // A file that differs for no known reason may have been edited by hand just after the restore.
  if (found === 'as-last-written' || (found === 'otherwise' && isLinked))
    return { ...result, outcome: 'left-behind', reason };
  if (isMissing || isLinked || found === 'otherwise') return { ...result, outcome: 'maybe-left-behind', reason };
  return result;
}
