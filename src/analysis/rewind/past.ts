// The verdict on a rewind that has happened, for which the records after it say more than a preview can know.
import { judgeRecorded } from '../recorder/judge.js';
import { aftermathOf, type CodeRestored } from './aftermath.js';
import { between, type FullHistory, type Moment } from './history.js';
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
  return judgeRecorded(history, rewind, judgeByTranscript(history, rewind));
}

function judgeByTranscript(history: FullHistory, rewind: PastRewind): PastJudgement {
  const { target, earliest, trace, ts: until } = rewind;
  const aftermath = aftermathOf(history, target, history.checkpoints.of(rewind.snapshotId));
  const late = trace === 'backups' ? [] : history.lateWork(target.ts, until);
  const judgement = judge(history, { target, until, aftermath, late });
  // A restore that is known from the backups alone was found by the content that it put back.
  const codeRestored = trace === 'backups' ? 'yes' : aftermath.codeRestored;
  if (earliest.promptId === target.promptId) return { ...judgement, codeRestored };
  const furthest = judge(history, { target: earliest, until, aftermath });
  return { ...withDoubtsOf(furthest, judgement, callsUndoneBefore(history, until)), codeRestored };
}

function callsUndoneBefore({ steps, rewinds }: FullHistory, ts: string): Set<number | null> {
  const earlier = rewinds.filter((rewind) => rewind.ts < ts);
  return new Set(earlier.flatMap((rewind) => between(steps, rewind.targetTs, rewind.ts).map((step) => step.call)));
}

const WENT_NO_FURTHER = 'it did not go back past an earlier rewind, whose leftovers are listed under that one';

/** The user may have gone back further than the latest prompt that fits, and then more was left. */
function withDoubtsOf(furthest: Judgement, nearest: Judgement, undoneBefore: Set<number | null>): Judgement {
  const results = new Map(nearest.files.map((result) => [keyOf(result), result]));
  const doubts = furthest.files.filter(
    (result) => result.outcome !== 'restored' && (results.get(keyOf(result))?.outcome ?? 'restored') === 'restored',
  );
  for (const doubt of doubts) {
    if (!undoneBefore.has(doubt.call))
      results.set(keyOf(doubt), { ...doubt, outcome: 'maybe-left-behind', reason: 'earlier-prompt' });
  }
  const remarks = [...nearest.remarks];
  const call = doubts.find((doubt) => undoneBefore.has(doubt.call))?.call;
  if (call) remarks.push({ call, kind: 'assumption', text: WENT_NO_FURTHER, evidence: 'possible' });
  return judgementOf([...results.values()], { remarks, incomplete: furthest.incomplete });
}
