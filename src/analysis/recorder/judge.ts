// The verdict on a recorded rewind: what the snapshots show, and the transcript's word only for what they cannot.
import type { FileResult } from '../rewind/file-result.js';
import type { FullHistory } from '../rewind/history.js';
import { judgementOf, keyOf } from '../rewind/judge.js';
import type { PastJudgement, PastRewind } from '../rewind/past.js';
import type { Observed } from './observed.js';
import { watcherOf } from './watched-paths.js';

export function judgeRecorded(history: FullHistory, rewind: PastRewind, byTranscript: PastJudgement): PastJudgement {
  if (rewind.observed === null) return byTranscript;
  const { watched, didRestore, files, unfinished }: Observed = JSON.parse(rewind.observed);
  const watches = watcherOf(watched);
  // What another session changed, and the rewind left alone, is that session's own affair.
  const isOthers = ({ path, outcome, reason }: FileResult) =>
    outcome === 'maybe-left-behind' &&
    reason === 'changed-outside' &&
    history.otherWork(path as string, rewind.target.ts, rewind.ts)?.sure;
  const results = new Map(files.filter((result) => !isOthers(result)).map((result) => [keyOf(result), result]));
  let wouldRestore = false;
  for (const told of byTranscript.files) {
    const seen = results.get(keyOf(told));
    if (seen && isLeft(seen) && !didRestore && isBackedUp(told)) {
      // Only the conversation was rewound, and a verdict is about what a code restore would have done.
      results.set(keyOf(told), told);
      wouldRestore ||= told.outcome !== 'maybe-left-behind';
    } else if (seen && isLeft(seen)) {
      if (isLeft(told)) results.set(keyOf(told), { ...seen, reason: told.reason });
    } else if (told.reason === 'other-session' || !isSettled(told, watches, unfinished)) {
      results.set(keyOf(told), told);
    }
  }
  const judgement = judgementOf([...results.values()], { remarks: byTranscript.remarks, incomplete: false });
  if (didRestore) return { ...judgement, codeRestored: 'yes' };
  return { ...judgement, codeRestored: wouldRestore ? 'no' : byTranscript.codeRestored };
}

const isLeft = ({ outcome }: FileResult) => outcome === 'left-behind' || outcome === 'partly-restored';

const isBackedUp = ({ outcome, reason }: FileResult) =>
  outcome === 'restored' || outcome === 'partly-restored' || reason === 'late-backup';

/** Whether the snapshots would have shown it. A call keeps a step with no file's name only where they would not. */
function isSettled({ path, target, call }: FileResult, watches: (path: string) => boolean, unfinished: number[]) {
  return path !== null && target === 'file' && watches(path) && !(call !== null && unfinished.includes(call));
}
