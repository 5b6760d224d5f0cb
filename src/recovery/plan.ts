// Decides for each file of an incident whether it goes back, and to what, or else why not.

import { UsualEnds } from '../contents/line-ends.js';
import { withOlderVersion } from '../contents/reversals.js';
import type { Doubt } from '../contents/text/doubts.js';
import { exactnessOf } from '../contents/text/doubts.js';
import { hasBareLf } from '../contents/text/lines.js';
import type { Touch } from '../contents/touches.js';
import type { Target } from '../model/change.js';
import { ABSENT, isSame, isTooLargeToRead, textOf } from '../model/content.js';
import { isWithin } from '../model/paths.js';
import { contentOf, entryAt } from '../sources/project/disk.js';
import { realLocation } from '../sources/project/location.js';
import type { RepairAim } from '../sources/recorder/entries.js';
import type { Case } from './case.js';
import { placeOf, reversalsFor } from './case.js';
import type { Incident } from './incident.js';
import { type Listed, listedFiles, wasFile } from './listed.js';
import type { Barrier } from './obstacles.js';
import { barrierTo, withoutBlocked } from './obstacles.js';
import { finalContent, type Obstacle, type Rebuilt, takenBack, takenBackUnseen, type UndoResult } from './take-back.js';

export type Cause =
  | Obstacle
  | 'inexact'
  | 'no-old-mode'
  | 'looks-new'
  | 'in-doubt'
  | 'side-by-side'
  | 'overwritten'
  | 'transcript-gone'
  | 'only-copy'
  | 'not-named'
  | 'not-text'
  | Barrier
  | 'outside'
  | 'elsewhere'
  | 'converted';

export interface PlannedFile {
  path: string | null;
  target: Target;
  /** Null if it goes back, or is back already. */
  cause: Cause | null;
  /** Set if it goes back, or could on request. */
  rebuilt: Rebuilt | null;
}

export interface PlanOptions {
  /** Use content even where there is a particular reason to doubt it. */
  takesInexact: boolean;
  /** The files go back by way of git, or ccsleuth writes them in their places, or it writes copies somewhere else. */
  way: 'patch' | 'apply' | 'copy';
  /** No file is written outside this folder. */
  onlyWithin?: string;
}

/** Doubts that have a cause of their own. */
const CAUSES_OF_DOUBTS: Partial<Record<Doubt, Cause>> = {
  'looks-new': 'looks-new',
  'later-work': 'built-on',
  'not-shown': 'in-doubt',
  'side-by-side': 'side-by-side',
};

export const isAuthorInDoubt = (cause: Cause | null): boolean => cause === 'side-by-side';

/** What the journal is told of a plan that is carried out. */
export function aimOf({ since, rewind, undoneRewind }: Incident, planned: PlannedFile[]): RepairAim {
  if (undoneRewind) return { rewindId: undoneRewind, since, isWhole: false, isUndo: true };
  const isAllBack = planned.every(({ cause }) => cause === null || isAuthorInDoubt(cause));
  return { rewindId: rewind?.restore.id, since, isWhole: rewind !== undefined && isAllBack };
}

export function plan(found: Case, options: PlanOptions): PlannedFile[] {
  const listed = listedFiles(found);
  const usualEnds = new UsualEnds(
    found.workedOut.records,
    new Set(listed.flatMap(({ path }) => path ?? [])),
    found.incident.since,
  );
  const planned = listed.flatMap((file) => planFile(found, file, usualEnds, options) ?? []);
  if (options.way === 'copy') return withoutBlocked(planned, null);
  return keepingOnlyCopies(found, withoutBlocked(planned, found.disk));
}

/** Null for a file that turns out not to have been changed. */
function planFile(found: Case, file: Listed, ends: UsualEnds, options: PlanOptions): PlannedFile | null {
  const { path, target, isCertain } = file;
  const leftOut = (cause: Cause, rebuilt: Rebuilt | null = null) => ({ path, target, cause, rebuilt });
  if (file.cause || path === null || target !== 'file') return leftOut(file.cause ?? 'not-named');
  const isCopy = options.way === 'copy';
  const isElsewhere =
    options.onlyWithin !== undefined && !isWithin(options.onlyWithin, realLocation(placeOf(found, path)));
  const barrier = barrierTo(found.project, found.disk, path) ?? (isElsewhere ? 'elsewhere' : null);
  const isUnreadable = !isFileOrNothing(found, path);
  if (!isCopy && (barrier || isUnreadable)) return isCertain ? leftOut(barrier ?? 'not-text') : null;

  const inPlace = barrier || isUnreadable ? NOT_IN_PLACE : undoResultOf(found, path);
  const result = (isCopy && isCertain && !isWhole(inPlace) && oldVersionOf(found, path)) || inPlace;
  if (result.status === 'cannot') return isCertain ? leftOut(causeOf(result.obstacle, file.touches)) : null;
  if (result.status !== 'rebuilt') {
    const isShown = result.status === 'already-back' ? isCertain : file.isInVerdict;
    return isShown ? { path, target, cause: null, rebuilt: null } : null;
  }
  if (!isCertain && result.doubts.includes('older-version')) return null;
  if (isCopy && !isWhole(result)) return leftOut('no-old-content');
  const content = finalContent(result) ?? ABSENT;
  if (isCopy && !content.exists) return null;
  const rebuilt = { ...result, doubts: ends.weigh(path, content, result.doubts) };
  if (exactnessOf(rebuilt.doubts) === 'inexact' && !options.takesInexact) {
    if (!isCertain && rebuilt.doubts.includes('not-shown')) return null;
    const cause = rebuilt.doubts.map((doubt) => CAUSES_OF_DOUBTS[doubt]).find(Boolean);
    return leftOut(cause ?? (setsOnlyMode(file.touches) ? 'no-old-mode' : 'inexact'), rebuilt);
  }
  const cause = options.way === 'patch' ? whyNoPatch(found, path, rebuilt) : null;
  return { path, target, cause, rebuilt };
}

const NOT_IN_PLACE: UndoResult = { status: 'cannot', obstacle: 'no-old-content' };

const isWhole = (result: UndoResult) => result.status === 'rebuilt' && finalContent(result) !== null;

/** What the file held before the incident, with no later work. Null if that is not known, or there was no file. */
export function oldVersionOf(found: Case, path: string): Rebuilt | null {
  const [first] = reversalsFor(found, path);
  const git = found.workedOut.records.sources.gitOf(path);
  const { before, modes, permissions } =
    (first && git ? withOlderVersion(first, git, path, found.incident.since) : first) ?? {};
  if (!before?.content.exists) return null;
  const { content, basis, doubts, seenAt } = before;
  const edits = [
    { from: { content: ABSENT, executable: false }, to: { content, executable: modes?.before ?? false, permissions } },
  ];
  return { status: 'rebuilt', edits, basis, doubts: [...doubts], seenAt, fromDisk: false, isMerged: false };
}

function whyNoPatch(found: Case, path: string, rebuilt: Rebuilt): Cause | null {
  if (!isWithin(found.project, path)) return 'outside';
  const conversion = found.workedOut.records.sources.gitOf(path)?.conversionOf(path);
  const isConverted =
    conversion === 'filter' || (conversion === 'crlf' && hasBareLf(textOf(finalContent(rebuilt) ?? ABSENT) ?? ''));
  const isTooLarge = rebuilt.edits.some(
    (edit) => 'from' in edit && [edit.from, edit.to].some(({ content }) => isTooLargeToRead(content)),
  );
  return isConverted || isTooLarge || setsOnlyPermissions(rebuilt) || isRespelled(found, path) ? 'converted' : null;
}

function setsOnlyPermissions({ edits: [edit] }: Rebuilt): boolean {
  return Boolean(
    edit && 'from' in edit && isSame(edit.from.content, edit.to.content) && edit.from.executable === edit.to.executable,
  );
}

const isRespelled = (found: Case, path: string) =>
  found.disk?.at(path).kind === 'absent' && entryAt(placeOf(found, path)).kind === 'file';

/** A folder counts if it has taken the place of a file. */
function isFileOrNothing(found: Case, path: string): boolean {
  const entry = found.disk?.at(path);
  if (path === found.project) return false;
  return !entry || (entry.kind === 'folder' ? wasFile(found, path) : contentOf(entry) !== null);
}

function undoResultOf(found: Case, path: string): UndoResult {
  const entry = found.disk?.at(path);
  const reversals = reversalsFor(found, path);
  if (!entry) return takenBackUnseen(reversals);
  const { executable = false, permissions } = entry.kind === 'file' ? entry : {};
  const now = { content: contentOf(entry) ?? ABSENT, executable, permissions };
  const result = takenBack(reversals, now);
  const git = found.workedOut.records.sources.gitOf(path);
  if (!git || result.status !== 'cannot' || result.obstacle !== 'no-old-content') return result;
  const nextBest = takenBack(
    reversals.map((each) => withOlderVersion(each, git, path, found.incident.since)),
    now,
  );
  return nextBest.status === 'rebuilt' ? nextBest : result;
}

const setsOnlyMode = (touches: Touch[]) =>
  touches.length > 0 && touches.every(({ change }) => change.action === 'mode');

function causeOf(obstacle: Obstacle, touches: Touch[]): Cause {
  if (touches.some(({ change }) => change.by?.kind === 'restore') && obstacle === 'does-not-fit') return 'overwritten';
  if (obstacle === 'does-not-fit' || obstacle === 'link') return obstacle;
  if (setsOnlyMode(touches)) return 'no-old-mode';
  if (touches.some(({ call }) => call?.isTranscriptGone)) return 'transcript-gone';
  return touches.length > 0 && touches.every(({ isSure }) => !isSure) ? 'in-doubt' : obstacle;
}

/** The destination of a move stays as it is unless the file goes back to where it came from. */
function keepingOnlyCopies(found: Case, planned: PlannedFile[]): PlannedFile[] {
  const { project, disk } = found;
  const byPath = new Map(planned.map((file) => [file.path, file]));
  const isStranded = (path: string, passed: string[]): boolean =>
    found.history.changesTo(path).some((change) => {
      const from = change.origin;
      const isMove =
        from !== null && found.history.changesTo(from).some(({ by, movedTo }) => by === change.by && movedTo !== null);
      // A draft that was written elsewhere first and then moved into place is no one's copy.
      const isDraft = change.because.some(
        (each) => each.says === 'does' && each.claim.movedFrom && each.claim.kind === 'edit',
      );
      if (!isMove || isDraft || !found.incident.includes(change) || passed.includes(from)) return false;
      const source = byPath.get(from);
      if (source) return source.cause !== null || source.rebuilt?.doubts.includes('older-version') === true;
      const isOutOfReach = !isWithin(found.incident.within ?? project, from) && disk?.at(from).kind !== 'file';
      return isOutOfReach || isStranded(from, [...passed, path]);
    });
  return planned.map((file) =>
    file.path && file.rebuilt && !file.cause && isStranded(file.path, []) ? { ...file, cause: 'only-copy' } : file,
  );
}
