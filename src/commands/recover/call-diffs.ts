// What calls changed, as diffs to show.
import type { FileChange } from '../../analysis/recover/events.js';
import { hunksBetween, hunksText } from '../../analysis/recover/patch.js';
import { isExecutable, type RecordedChange, recordedContent } from '../../analysis/recover/recorded.js';
import type { Timeline } from '../../analysis/recover/timeline.js';
import { reversalOf } from '../../analysis/recover/undo.js';
import { type Basis, type Content, isBinary, isSame, weightOf } from '../../analysis/recover/version.js';
import type { Archive } from '../../archive/queries.js';
import { IncidentFiles } from './files.js';
import { callsIncident } from './incident.js';

export interface FileDiff {
  path: string;
  change: 'created' | 'deleted' | 'changed' | 'mode';
  /** The hunks of a unified diff, not masked. Empty for a binary or empty file, or a change of mode. */
  diff: string;
  binary: boolean;
  basis: Basis;
  /** False if the real bytes may differ, as in their line ends. */
  exact: boolean;
}

/** By call id. A file whose change is not known is left out. */
export async function callDiffs(
  archive: Archive,
  sessionId: string,
  callIds: string[],
): Promise<Map<string, FileDiff[]>> {
  const files = await IncidentFiles.of(archive, callsIncident(archive, sessionId, callIds));
  const diffs = new Map(callIds.map((id): [string, FileDiff[]] => [id, []]));
  for (const path of files.touched().keys()) {
    const seen = files.recorded?.changesTo(path).filter(({ callId }) => callId !== null && diffs.has(callId)) ?? [];
    const ofCall = new Map<string, Omit<FileDiff, 'path'>>();
    const timeline = files.timelines.of(path);
    for (const change of files.recordedChanges(path) && seen.length === 0 ? [] : timeline.changes) {
      const diff = change.call && diffs.has(change.call.id) ? workedOutDiff(timeline, change) : null;
      if (change.call && diff) ofCall.set(change.call.id, diff);
    }
    for (const change of seen) {
      const diff = recordedDiff(change);
      if (diff) ofCall.set(change.callId as string, diff);
    }
    for (const [callId, diff] of ofCall) diffs.get(callId)?.push({ path, ...diff });
  }
  return diffs;
}

function recordedDiff(change: RecordedChange): Omit<FileDiff, 'path'> | null {
  const [before, after] = [recordedContent(change.before), recordedContent(change.after)];
  const setsMode = isExecutable(change.before) !== isExecutable(change.after);
  return before && after && { ...diffBetween(before, after, setsMode), basis: 'recorder', exact: true };
}

function workedOutDiff(timeline: Timeline, change: FileChange): Omit<FileDiff, 'path'> | null {
  const { before, after } = reversalOf(timeline, [change]);
  const doubts = [...(before?.doubts ?? []), ...(after?.doubts ?? [])];
  // Line ends that may be wrong do no harm in a diff to read, but lines that may be wrong would mislead.
  if (before && after && weightOf(doubts) < weightOf(['looks-new'])) {
    const isUntouched = isSame(before.content, after.content) && (change.sureness !== 'named' || doubts.length > 0);
    if (isUntouched && change.manner !== 'mode') return null;
    const diff = diffBetween(before.content, after.content, change.manner === 'mode');
    const isNew = before.basis === 'new-file';
    return { ...diff, basis: change.hunks ? 'diff' : isNew ? after.basis : before.basis, exact: doubts.length === 0 };
  }
  return change.hunks
    ? { change: 'changed', diff: hunksText(change.hunks), binary: false, basis: 'diff', exact: false }
    : null;
}

function diffBetween(before: Content, after: Content, setsMode: boolean): Pick<FileDiff, 'change' | 'diff' | 'binary'> {
  const binary = isBinary(before) || isBinary(after);
  const text = (content: Content) => (content.exists ? content.bytes.toString() : '');
  const diff = binary ? '' : hunksText(hunksBetween(text(before), text(after)));
  if (before.exists !== after.exists) return { change: after.exists ? 'created' : 'deleted', diff, binary };
  return { change: setsMode && isSame(before, after) ? 'mode' : 'changed', diff, binary };
}
