// The verdict on a rewind that has happened, for which the records after it say more than a preview can know.
import { aftermathOf, type CodeRestored } from './aftermath.js';
import type { FullHistory, Moment } from './history.js';
import { type FileResult, type Judgement, judge, judgementOf } from './judge.js';

export interface PastRewind {
  ts: string;
  trace: 'fork' | 'backups';
  target: Moment;
  /** The earliest prompt that fits the backups as well as the target does. */
  earliest: Moment;
  snapshotId: string;
}

export function judgePast(history: FullHistory, rewind: PastRewind): Judgement & { codeRestored: CodeRestored } {
  const { target, earliest, ts: until } = rewind;
  const aftermath = aftermathOf(history, target, history.checkpoints.of(rewind.snapshotId));
  const late = rewind.trace === 'fork' ? history.lateWork(target.ts, until) : [];
  const judgement = judge(history, { target, until, aftermath, late });
  const { codeRestored } = aftermath;
  if (earliest.promptId === target.promptId) return { ...judgement, codeRestored };

  // The user may have gone back that far, and then more was left.
  const keyOf = (result: FileResult) => result.path ?? result.call;
  const results = new Map(judgement.files.map((result) => [keyOf(result), result]));
  const furthest = judge(history, { target: earliest, until, aftermath });
  for (const result of furthest.files) {
    const isNew = result.outcome !== 'restored' && (results.get(keyOf(result))?.outcome ?? 'restored') === 'restored';
    if (isNew) results.set(keyOf(result), { ...result, outcome: 'maybe-left-behind' });
  }
  return { ...judgementOf([...results.values()], furthest.incomplete), codeRestored };
}
