// The verdicts on a session's past rewinds, and on those that could be made now, with what stays besides files.
import { groupBy } from '../collections.js';
import type { History } from '../history/history.js';
import type { Span } from '../history/types.js';
import type { Certainty } from '../model/change.js';
import type { Prompted } from '../model/prompted.js';
import { END_OF_TIME } from '../model/time/bounds.js';
import { resultFor } from '../rewinds/file-result.js';
import { remainingOf } from '../rewinds/remaining.js';
import { asItHappened, type Restore, restoreNow, undoneBy } from '../rewinds/restore.js';
import { type Judgement, judge, judgementOf } from '../rewinds/verdict.js';
import type { SessionCall } from '../session/calls/calls.js';
import type { Investigation } from './investigation.js';

/** What a verdict says about a call besides its changes: something taken on trust, or that no restore takes back. */
export interface Remark {
  callId: string;
  kind: 'assumption' | 'commit' | 'push';
  /** The assumption, or the git command. */
  text: string;
  evidence: Certainty;
}

export type RemarkedJudgement = Judgement & { remarks: Remark[] };

export function commitsAndPushes({ call, effects }: SessionCall): Remark[] {
  if (effects.gitActs.length === 0) return [];
  const remarks = effects.gitActs.flatMap(({ act, command, evidence }): Remark | [] => {
    const kind = act === 'force-push' ? 'push' : act;
    return kind === 'commit' || kind === 'push' ? { callId: call.callId, kind, text: command, evidence } : [];
  });
  return [...groupBy(remarks, ({ kind, text }) => `${kind} ${text}`).values()].flatMap((alike) => alike.slice(0, 1));
}

export const asRemarks = (assumptions: Judgement['assumptions']): Remark[] =>
  assumptions.flatMap(({ by, text }) =>
    by.call ? { callId: by.call, kind: 'assumption', text, evidence: 'possible' } : [],
  );

function withRemarks(judgement: Judgement, calls: SessionCall[], { from, to }: Span): RemarkedJudgement {
  const undone = calls.filter(({ at }) => from <= at && at < to);
  return { ...judgement, remarks: [...asRemarks(judgement.assumptions), ...undone.flatMap(commitsAndPushes)] };
}

export function judgePast({ restores, calls }: Investigation, history: History, restore: Restore): RemarkedJudgement {
  const earlier = restores.filter(({ during }) => during.to < restore.during.to);
  return withRemarks(judge(history, restore, earlier), calls, undoneBy(restore));
}

/** Whether nothing is left of what the verdict found. A rewind that kept the code left the edits too. */
export function isRepaired({ repairs }: Investigation, history: History, restore: Restore, found: Judgement): boolean {
  if (found.verdict === 'safe') return false;
  const { files } = restore.codeRestored === 'no' ? judge(history, asItHappened(restore)) : found;
  return remainingOf(history, restore, files, repairs).length === 0;
}

/** Why a restore would skip the file, given the name of its backup. Null if nothing on disk stands in the way. */
type ObstacleOnDisk = (path: string, backupName: string) => 'link' | 'backup-missing' | null;

/** Returns a function that judges a code restore to a prompt, were it made now. */
export function previewer(
  investigation: Investigation,
  history: History,
  obstacleTo: ObstacleOnDisk,
): (target: Prompted) => RemarkedJudgement {
  const { session, checkpoints, calls } = investigation;
  return (target) => {
    const restore = restoreNow(session.id, target, checkpoints);
    const { files, assumptions } = judge(history, restore);
    const onDisk = files.map((result) => {
      const isSet = result.outcome === 'restored' || result.outcome === 'overwritten';
      const backup = isSet && checkpoints.backupFor(target, result.path as string, END_OF_TIME);
      const obstacle = backup && obstacleTo(backup.path, backup.name);
      return obstacle ? resultFor(result.change, 'maybe-left-behind', obstacle) : result;
    });
    return withRemarks(judgementOf(onDisk, assumptions), calls, undoneBy(restore));
  };
}
