// What becomes of one file: the state that it goes back to, or why it cannot.

import type { Reversal } from '../contents/recorded.js';
import { fitsHunks, reversed } from '../contents/records/hunks.js';
import type { Step } from '../contents/solver/events.js';
import type { Doubt } from '../contents/text/doubts.js';
import { END_DOUBTS } from '../contents/text/doubts.js';
import { merge } from '../contents/text/merge.js';
import type { FileState } from '../contents/text/patch.js';
import type { Basis, Version } from '../contents/text/version.js';
import type { Content } from '../model/content.js';
import { isSame, textOf } from '../model/content.js';
import { HAS_EXECUTABLE_BIT } from '../sources/project/files.js';
import type { Hunk } from '../sources/transcripts/recall.js';

export type Obstacle = 'no-old-content' | 'no-new-content' | 'built-on' | 'does-not-fit' | 'link';

interface Source {
  basis: Basis;
  doubts: Doubt[];
  /** When the old content was seen, if not by the call itself. */
  seenAt?: string;
}

export interface Rebuilt extends Source {
  status: 'rebuilt';
  /** In the order in which to make them. There are several only where the file is not on this machine. */
  edits: ({ from: FileState; to: FileState } | { hunks: Hunk[] })[];
  /** What the changes left was taken from the file as it is now. */
  fromDisk: boolean;
  /** The file has later work, which is kept. */
  isMerged: boolean;
}

/** `unchanged` means that the changes left the file as they found it. */
export type UndoResult = Rebuilt | { status: 'already-back' | 'unchanged' } | { status: 'cannot'; obstacle: Obstacle };

/** What the changes left only marks the lines to replace. Had it been wrong in these ways, they would not be found. */
const SETTLED_BY_MERGING: readonly Doubt[] = [...END_DOUBTS, 'uncommitted'];

/** Null where only the changed lines are known. */
export function finalContent({ edits }: Rebuilt): Content | null {
  const last = edits.at(-1);
  return last && 'to' in last ? last.to.content : null;
}

const cannot = (obstacle: Obstacle): UndoResult => ({ status: 'cannot', obstacle });

function hasEffect({ before, after, modes, permissions, steps }: Reversal): boolean {
  if (!before || !after || !isSame(before.content, after.content) || permissions !== undefined) return true;
  const setsMode = steps.some(({ sort, isSure }) => sort === 'mode' && isSure);
  if (!modes || !before.content.exists) return false;
  return modes.before === null || modes.after === null ? setsMode : modes.before !== modes.after;
}

/** An executable bit that the disk cannot hold would be put back again on every run. */
const asDiskCanHold = (reversal: Reversal): Reversal =>
  HAS_EXECUTABLE_BIT ? reversal : { ...reversal, modes: { before: false, after: false } };

/** Takes the changes out of the file as it is now, newest first. */
export function takenBack(reversals: Reversal[], now: FileState): UndoResult {
  const effective = reversals.map(asDiskCanHold).filter(hasEffect);
  if (now.content.exists && now.content.isLink && reversals.some(writesThrough)) return cannot('link');
  if (effective.length === 0) return isUndecided(reversals, now) ? cannot('no-old-content') : { status: 'unchanged' };

  let state = now;
  const isModeKnown = ({ before, permissions }: Reversal) => permissions !== undefined || before?.basis === 'recorder';
  let isMerged = false;
  const sources: Source[] = [];
  for (const reversal of effective.toReversed()) {
    const { before, after } = reversal;
    const result = contentWithout(reversal, state.content);
    if (!result) return cannot(before === null ? 'no-old-content' : after ? 'does-not-fit' : 'built-on');
    const { executable, doubts } = modeWithout(reversal, state, result.content);
    isMerged ||= before !== null && !isSame(result.content, before.content);
    const isNewMode = executable !== state.executable;
    if (isNewMode && state.content.exists && !isModeKnown(reversal)) doubts.push('usual-mode');
    const permissions = reversal.permissions ?? (isNewMode ? undefined : state.permissions);
    state = { content: result.content, executable, permissions };
    sources.push({ ...result, doubts: [...new Set([...result.doubts, ...doubts])] });
  }
  const isModeBack =
    !state.content.exists || (state.executable === now.executable && state.permissions === now.permissions);
  if (isSame(state.content, now.content) && isModeBack)
    return sources.some(isGuess) ? cannot('no-old-content') : { status: 'already-back' };
  const fromDisk = effective.some(({ after }) => after?.basis === 'disk');
  return { status: 'rebuilt', edits: [{ from: now, to: state }], ...combined(sources), fromDisk, isMerged };
}

/** It was carried past a call that may have changed the file, so it is no proof that the file is as it was. */
const isGuess = ({ doubts }: Pick<Version, 'doubts'>) =>
  doubts.includes('may-have-changed') || doubts.includes('replayed');

/** The two sides are equal only because one was taken from the other, and today's file does not bear that out. */
function isUndecided(reversals: Reversal[], now: FileState): boolean {
  return reversals.some(
    ({ before, after }) =>
      (before && isGuess(before)) || (after && isGuess(after) && !isSame(after.content, now.content)),
  );
}

/** An edit of a link's path changes the file that the link leads to. */
const writesThrough = ({ steps }: Reversal) => steps.some(({ sort }) => sort === 'edit' || sort === 'mode');

function contentWithout({ before, after, steps }: Reversal, current: Content): Version | null {
  if (before && isSame(before.content, current)) return before;
  if (before && after) {
    if (isTakenOutAlready(before, steps, current)) return { ...before, content: current };
    const content = merge(current, after.content, before.content);
    // A replay is confirmed if the real file has the very lines that it gave.
    const redone = content && merge(content, before.content, after.content);
    const isConfirmed = redone && isSame(redone, current);
    const doubts = after.doubts
      .filter((doubt) => !SETTLED_BY_MERGING.includes(doubt))
      .map((doubt) => (doubt === 'replayed' && isConfirmed ? 'worked-out' : doubt));
    if (content) return { ...before, content, doubts: [...before.doubts, ...doubts] };
    if (before.doubts.length === 0 && after.doubts.length === 0) return null;
  }
  return revertedOneByOne(steps, current);
}

/** Judged by Claude Code's diff, for want of a record of the whole file from before. */
function isTakenOutAlready(before: Version | null, [change, ...others]: Step[], current: Content): boolean {
  const hunks = change?.hunks;
  if (!hunks || others.length > 0 || (before && !before.doubts.includes('written-since'))) return false;
  const isFitting = (each: Hunk[]) => fitsHunks(each, false).allows?.(current) === true;
  // Putting removed lines back also fits a file that has them again, and would then double them.
  const removesLines = hunks.some(({ oldLines, newLines }) => oldLines > newLines);
  return isFitting(hunks) && (removesLines || !isFitting(reversed(hunks)));
}

/** Where no whole version is known, each change may still be found in the file and taken out. */
function revertedOneByOne(steps: Step[], current: Content): Version | null {
  if (isTakenOutAlready(null, steps, current)) return { content: current, basis: 'diff', doubts: [] };
  let known: Version | undefined;
  for (const { revert, isSure } of steps.toReversed()) {
    const [result] = revert?.(known?.content ?? current) ?? [];
    if (!result || !isSure) return null;
    known = { ...result, doubts: [...(known?.doubts ?? ['worked-out']), ...result.doubts] };
  }
  return known ?? null;
}

function modeWithout({ modes, steps }: Reversal, state: FileState, content: Content) {
  const known = (executable: boolean, ...doubts: Doubt[]) => ({ executable, doubts });
  if (!content.exists) return known(false);
  if (state.content.exists) {
    const isChangedSince = modes?.after != null && modes.after !== state.executable;
    if (!modes || isChangedSince) return known(state.executable);
    if (modes.before !== null) return known(modes.before);
    const setsMode = steps.some(({ sort }) => sort === 'mode');
    return setsMode ? known(!state.executable, 'mode') : known(state.executable, 'usual-mode');
  }
  if (modes?.before != null) return known(modes.before);
  return textOf(content)?.startsWith('#!') ? known(true, 'mode') : known(false, 'usual-mode');
}

/** The changes backwards, for a file that is not on this machine. Git will check them when they are applied. */
export function takenBackUnseen(reversals: Reversal[]): UndoResult {
  const effective = reversals.filter(hasEffect);
  if (effective.length === 0) return { status: 'unchanged' };
  const edits: Rebuilt['edits'] = [];
  const sources: Source[] = [];
  for (const reversal of effective.toReversed()) {
    const { before, after, steps } = reversal;
    if (before && after) {
      const from = { content: after.content, executable: reversal.modes?.after ?? false };
      const { executable, doubts } = modeWithout(reversal, from, before.content);
      edits.push({ from, to: { content: before.content, executable } });
      sources.push({ ...before, doubts: [...before.doubts, ...after.doubts, ...doubts] });
    } else if (steps.length > 0 && steps.every(({ hunks, revert, isSure }) => hunks && revert && isSure)) {
      for (const { hunks = [] } of steps.toReversed()) edits.push({ hunks: reversed(hunks) });
      sources.push({ basis: 'diff', doubts: ['usual-ends'] });
    } else {
      return cannot(before ? 'no-new-content' : 'no-old-content');
    }
  }
  return { status: 'rebuilt', edits, ...combined(sources), fromDisk: false, isMerged: false };
}

/** The oldest change gives the content that the file goes back to. */
function combined(newestFirst: Source[]): Source {
  const { basis, seenAt } = newestFirst.at(-1) as Source;
  return { basis, seenAt, doubts: [...new Set(newestFirst.flatMap(({ doubts }) => doubts))] };
}
