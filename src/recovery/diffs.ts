// What calls changed, as diffs to show.

import { groupBy } from '../collections.js';
import type { Reversal } from '../contents/recorded.js';
import { reversalOf } from '../contents/reversals.js';
import type { Step } from '../contents/solver/events.js';
import type { Solver } from '../contents/solver/solver.js';
import { mayHaveWrongLines } from '../contents/text/doubts.js';
import { hunksBetween, hunksText } from '../contents/text/patch.js';
import type { Basis } from '../contents/text/version.js';
import type { Change } from '../history/types.js';
import type { Content } from '../model/content.js';
import { isBinary, isSame } from '../model/content.js';
import type { Case } from './case.js';
import { touchedFiles } from './listed.js';

export interface FileDiff {
  path: string;
  change: 'created' | 'deleted' | 'changed' | 'mode';
  /** The hunks of a unified diff, not masked. Empty for a binary or empty file, or a change of mode. */
  diff: string;
  binary: boolean;
  basis: Basis;
  /** False if the real bytes may differ, as in their line ends. */
  exact: boolean;
  /** It is of a private file, and holds lines that no transcript does. `diff` is then empty. */
  withheld: boolean;
}

type Shown = Omit<FileDiff, 'path' | 'withheld'>;

/** By call id. A file whose change is not known is left out. `isPrivate` tells the diffs that must not be printed. */
export function diffsOf(found: Case, isPrivate: (path: string, diff: string) => boolean): Map<string, FileDiff[]> {
  const diffs = new Map<string, FileDiff[]>();
  for (const { path, touches } of touchedFiles(found)) {
    const file = path as string;
    for (const [callId, own] of groupBy(touches, ({ change }) => change.by?.call)) {
      const changes = new Set(own.map(({ change }) => change));
      const undoing = { includes: (change: Change) => changes.has(change), isInDoubt: () => false };
      const steps = () => found.workedOut.solverOf(file).steps.filter(({ change }) => change && changes.has(change));
      const shown =
        recordedDiff(found.recorded.reversalsOf(file, undoing)) ??
        workedOutDiff(found.workedOut.solverOf(file), steps());
      if (!shown || !callId) continue;
      const withheld = isPrivate(file, shown.diff);
      const ofCall = diffs.get(callId) ?? [];
      ofCall.push({ path: file, ...shown, diff: withheld ? '' : shown.diff, withheld });
      diffs.set(callId, ofCall);
    }
  }
  return diffs;
}

function recordedDiff(reversals: Reversal[] | null): Shown | null {
  const [first, last] = [reversals?.[0], reversals?.at(-1)];
  if (!first?.before || !last?.after) return null;
  const setsMode = first.modes?.before !== last.modes?.after || first.permissions !== undefined;
  return { ...diffBetween(first.before.content, last.after.content, setsMode), basis: 'recorder', exact: true };
}

function workedOutDiff(solver: Solver, steps: Step[]): Shown | null {
  const [{ hunks, sort, isSure }] = steps as [Step];
  const { before, after } = reversalOf(solver, steps);
  const doubts = [...(before?.doubts ?? []), ...(after?.doubts ?? [])];
  // Line ends that may be wrong do no harm in a diff to read, but lines that may be wrong would mislead.
  if (before && after && !mayHaveWrongLines(doubts)) {
    const isUntouched = isSame(before.content, after.content) && (!isSure || doubts.length > 0);
    if (isUntouched && sort !== 'mode') return null;
    const diff = diffBetween(before.content, after.content, sort === 'mode');
    const isNew = before.basis === 'new-file';
    return { ...diff, basis: hunks ? 'diff' : isNew ? after.basis : before.basis, exact: doubts.length === 0 };
  }
  return hunks ? { change: 'changed', diff: hunksText(hunks), binary: false, basis: 'diff', exact: false } : null;
}

function diffBetween(before: Content, after: Content, setsMode: boolean): Pick<FileDiff, 'change' | 'diff' | 'binary'> {
  const binary = isBinary(before) || isBinary(after);
  const text = (content: Content) => (content.exists ? content.bytes.toString() : '');
  const diff = binary ? '' : hunksText(hunksBetween(text(before), text(after)));
  if (before.exists !== after.exists) return { change: after.exists ? 'created' : 'deleted', diff, binary };
  return { change: setsMode && isSame(before, after) ? 'mode' : 'changed', diff, binary };
}
