// Joins the rewinds that the recorder saw with those that the transcript shows.
import { compareText, indexAt } from '../../collections.js';
import type { PromptRef, RecordedRewind } from '../../sources/recorder/entries.js';
import type { Hint, RewindRow } from '../derive/rewinds.js';
import type { Session } from '../derive/session.js';
import { restoredIn } from './code-restore.js';
import type { RecordedTimes } from './recorded-times.js';
import type { Timeline } from './timeline.js';

export interface PlacedRewind {
  row: RewindRow;
  /** The first snapshot after it and the paths that it changed; null if there is no such snapshot. */
  seen: Pick<RecordedRewind, 'snapshot' | 'restored'> | null;
}

export function joinRewinds(
  { facts }: Session,
  found: { rewinds: RewindRow[]; hints: Hint[] },
  timeline: Timeline,
  recordedTimes: RecordedTimes,
): { rewinds: PlacedRewind[]; hints: Hint[] } {
  // Each source dates a rewind by the next thing that it saw, but no call comes between the two times.
  const mainCalls = facts.calls.filter(({ agent }) => agent === null);
  const callsBefore = (ts: string) => indexAt(mainCalls, (call) => call.ts, ts);
  const prompts = new Set(facts.prompts.map(({ promptId }) => promptId));
  const recorded = timeline.rewinds.filter(
    ({ sessionId, target }) => sessionId === facts.sessionId && prompts.has(target.promptId),
  );
  const unmatched = new Set(recorded);

  const rowOf = (rewind: RecordedRewind): RewindRow => {
    const ts = timeline.timeOf(rewind);
    const next = facts.prompts[indexAt(facts.prompts, (prompt) => prompt.ts, ts)];
    return {
      rewindId: rewind.rewindId,
      ts,
      targetPromptId: rewind.target.promptId,
      targetTs: rewind.target.ts,
      earliestPromptId: rewind.earliest.promptId,
      earliestTs: rewind.earliest.ts,
      trace: 'recorder',
      snapshotId: next?.promptId ?? rewind.rewindId,
      clientVersion: (next ?? facts.prompts.at(-1))?.version ?? null,
      observed: null,
    };
  };
  const fromTranscript = found.rewinds.map((row): PlacedRewind => {
    const near = [...unmatched].filter((rewind) => callsBefore(timeline.timeOf(rewind)) === callsBefore(row.ts));
    const same =
      near.findLast(({ target }) => target.promptId === row.targetPromptId) ??
      near.findLast(({ sign }) => sign === 'files' || row.trace === 'backups');
    if (!same) return unnoticed(row, timeline, recordedTimes);
    unmatched.delete(same);
    // The warning on screen gave the recorder's id, so that is the one that must go on working.
    return { row: row.trace === 'fork' ? { ...row, rewindId: same.rewindId } : rowOf(same), seen: same };
  });
  const rewinds = [...fromTranscript, ...[...unmatched].map((rewind) => ({ row: rowOf(rewind), seen: rewind }))];

  const isExplained = (ts: string) =>
    recorded.some((rewind) => callsBefore(timeline.timeOf(rewind)) === callsBefore(ts));
  return {
    rewinds: rewinds.sort((a, b) => compareText(a.row.ts, b.row.ts)),
    hints: found.hints.filter(({ ts }) => !isExplained(ts)),
  };
}

/** A rewind that the hook did not notice. The snapshots around it may still tell what it did. */
function unnoticed(row: RewindRow, timeline: Timeline, recordedTimes: RecordedTimes): PlacedRewind {
  const place = recordedTimes.placeOf(row.snapshotId) ?? timeline.firstFrom(row.ts);
  const snapshot = timeline.snapshots[place];
  if (!snapshot) return { row, seen: null };
  const target: PromptRef = { promptId: row.targetPromptId, ts: row.targetTs };
  return { row, seen: { snapshot: snapshot.id, restored: restoredIn(timeline, place, target) } };
}
