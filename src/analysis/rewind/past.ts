// The verdict on a rewind that has happened, for which the records after it say more than a preview can know.
import { aftermathOf, type CodeRestored } from './aftermath.js';
import type { FullHistory, Moment } from './history.js';
import { type Judgement, judge, judgementOf, keyOf } from './judge.js';

export interface PastRewind {
  ts: string;
  trace: 'fork' | 'backups' | 'recorder';
  target: Moment;
  /** The earliest prompt that fits the backups as well as the target does. */
  earliest: Moment;
  snapshotId: string;
  /** What the recorder saw of it, as JSON. */
  observed: string | null;
}

export type PastJudgement = Judgement & { codeRestored: CodeRestored };

/** For a rewind whose records cannot be analysed. */
export const NOT_JUDGED: PastJudgement = {
  ...judgementOf([], { remarks: [], incomplete: true }),
  codeRestored: 'unknown',
};

export function judgePast(history: FullHistory, rewind: PastRewind): PastJudgement {
  const { target, earliest, trace, ts: until } = rewind;
  const aftermath = aftermathOf(history, target, history.checkpoints.of(rewind.snapshotId));
  const late = trace === 'backups' ? [] : history.lateWork(target.ts, until);
  const judgement = judge(history, { target, until, aftermath, late });
  // A restore that is known from the backups alone was found by the content that it put back.
  const codeRestored = trace === 'backups' ? 'yes' : aftermath.codeRestored;
  if (earliest.promptId === target.promptId) return { ...judgement, codeRestored };
  return { ...withDoubtsOf(judge(history, { target: earliest, until, aftermath }), judgement), codeRestored };
}

/** The user may have gone back further than the latest prompt that fits, and then more was left. */
function withDoubtsOf(furthest: Judgement, nearest: Judgement): Judgement {
  const results = new Map(nearest.files.map((result) => [keyOf(result), result]));
  for (const result of furthest.files) {
    const known = results.get(keyOf(result));
    if (result.outcome !== 'restored' && (!known || known.outcome === 'restored'))
      results.set(keyOf(result), { ...result, outcome: 'maybe-left-behind' });
  }
  return judgementOf([...results.values()], { remarks: nearest.remarks, incomplete: furthest.incomplete });
}
