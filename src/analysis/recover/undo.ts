// Turns a file's timeline into the steps that take its chosen changes back.
import type { FileChange } from './events.js';
import type { GitHistory } from './git-history.js';
import type { Timeline } from './timeline.js';
import { type Content, type Doubt, END_DOUBTS, isSame, textOf, type Version, weightOf, withDoubts } from './version.js';
import { addedWords } from './words.js';

/** Changes that follow each other with no other work in between, and are taken back as one. */
export interface Reversal {
  /** Null where the content is not known. */
  before: Version | null;
  after: Version | null;
  /** Null where it is not known. Both are left out if the changes keep the file's mode. */
  modes?: { before: boolean | null; after: boolean | null };
  /** All permission bits from before, which only the recorder knows. */
  permissions?: number;
  /** Empty if it comes from the recorder. */
  changes: FileChange[];
}

/** The doubts that someone else's work lies between the two sides. */
const OTHER_WORK: readonly Doubt[] = ['uncommitted', 'unseen-edit', 'unseen-script', 'written-since'];

/** Oldest first. */
export const reversalsOf = (timeline: Timeline): Reversal[] =>
  runsOf(timeline).map((run) => {
    const start = startOf(timeline, run);
    const { before, ...rest } = reversalOf(timeline, run.slice(start));
    return { ...rest, before: before && start > 0 ? withDoubts(before, 'earlier-call') : before };
  });

export function reversalOf(timeline: Timeline, changes: FileChange[]): Reversal {
  const [first, last] = [changes[0] as FileChange, changes.at(-1) as FileChange];
  const [before, after] = [timeline.before(first), timeline.after(last)];
  const isLost = !before || (after !== null && isUnseenWorkDiscarded(before, after, first));
  const keepsMode = changes.every((change) => change.keepsMode);
  return {
    before: isLost ? null : withDoubts(before, ...doubtsAbout(before, after, changes)),
    after,
    modes: keepsMode
      ? undefined
      : { before: timeline.wasExecutableBefore(first), after: timeline.isExecutableAfter(last) },
    changes,
  };
}

/**
 * Where the old content is lost, the commit's version is the next best. That holds only if nothing of the old content
 * is left in the file, since going back would otherwise throw away the uncommitted work that is still there.
 */
export function withOlderVersion(reversal: Reversal, git: GitHistory, path: string, since: string): Reversal {
  const { before, after, changes } = reversal;
  const wipesOut = ({ replacesAll, call }: FileChange) =>
    replacesAll || call?.changesTo(path).some((change) => change.git === 'discard');
  if (before || !(after?.content.exists === false || changes.some(wipesOut))) return reversal;
  const older = git.offerAt(path, changes[0]?.start ?? since, 'older-version').offers?.() ?? [];
  const usable = older.find(({ content, doubts }) => content.exists && !doubts.includes('unconfirmed'));
  return { ...reversal, before: usable ?? null };
}

function runsOf(timeline: Timeline): FileChange[][] {
  const runs: FileChange[][] = [[]];
  // A restore wipes out whatever came before it, so nothing up to there can be told apart.
  const lastRestore = timeline.changes.findLastIndex(({ manner, isUndone }) => manner === 'restore' && isUndone);
  for (const [index, change] of timeline.changes.entries()) {
    const run = runs.at(-1) as FileChange[];
    const previous = run.at(-1);
    if (!change.isUndone) {
      if (change.sureness !== 'maybe') runs.push([]);
    } else if (previous && index > lastRestore && isEditedBetween(timeline, previous, change)) {
      runs.push([change]);
    } else {
      run.push(change);
    }
  }
  return runs.filter((run) => run.length > 0);
}

/** Someone else's edit between two of the changes is not to be taken back with them. */
function isEditedBetween(timeline: Timeline, earlier: FileChange, later: FileChange): boolean {
  const [left, found] = [timeline.after(earlier), timeline.before(later)];
  const isSound = (known: Version) => weightOf(known.doubts) < weightOf(END_DOUBTS);
  if (!left || !found || !isSound(left) || !isSound(found) || isSame(left.content, found.content)) return false;
  return timeline.hasDoubtBetween(earlier, later);
}

/** Calls that only may have changed the file are passed over if too little is known of it before them. */
function startOf(timeline: Timeline, run: FileChange[]): number {
  const firstSure = run.findIndex(({ sureness }) => sureness !== 'maybe');
  const earliest = timeline.before(run[0] as FileChange);
  const isKnown = earliest !== null && weightOf(earliest.doubts) < weightOf(['looks-new']);
  return isKnown ? 0 : Math.max(0, firstSure);
}

/** Git's version is only a guess at what the file held, and a wrong one where git had something to discard. */
function isUnseenWorkDiscarded(before: Version, after: Version, first: FileChange): boolean {
  const isGuess = before.doubts.some((doubt) => OTHER_WORK.includes(doubt));
  return isGuess && first.manner === 'discard' && first.sureness !== 'maybe' && isSame(before.content, after.content);
}

/** Whether all of the difference between the two sides is the work of the changes. */
function doubtsAbout(before: Version, after: Version | null, changes: FileChange[]): Doubt[] {
  const doubts: Doubt[] = changes.some(({ sureness }) => sureness === 'timed') ? ['timing'] : [];
  if (!after || isSame(before.content, after.content)) return doubts;
  const sure = changes.filter(({ sureness }) => sureness !== 'maybe');
  // Claude Code's diff gives the result whoever made the change, so only a replay of the command counts.
  const isByCommand = changes.every(({ hunks }) => !hunks);
  if (sure.length === 0 && isByCommand && isReplayed(before.content, after.content, changes)) return ['worked-out'];
  if (sure.length === 0) return isPlausible(before, after, changes) ? ['timing'] : ['not-shown'];

  const mayHoldOtherWork =
    doubts.length > 0 || [...before.doubts, ...after.doubts].some((doubt) => OTHER_WORK.includes(doubt));
  if (!mayHoldOtherWork || !after.content.exists || isReplayed(before.content, after.content, sure)) return doubts;
  const isAllEdits = changes.every(({ manner }) => manner === 'edit' || manner === 'mode' || manner === 'restore');
  const isMadeAndLeft = !before.content.exists && !after.doubts.includes('written-since');
  if (isAllEdits && !isMadeAndLeft) return isSpelledOut(before, after, changes) ? doubts : ['unexplained'];
  return after.doubts.includes('written-since') ? ['later-work'] : doubts;
}

/** Whether calls that only may have changed the file would have changed it in just this way. */
function isPlausible(before: Version, after: Version, changes: FileChange[]): boolean {
  const writing = changes.filter(({ call }) => call?.command && call.effects.changes.length > 0);
  if (!after.content.exists) return writing.some(({ manner }) => manner === 'removal');
  return writing.some(({ manner }) => manner === 'edit') && isSpelledOut(before, after, writing);
}

function isReplayed(before: Content, after: Content, changes: FileChange[]): boolean {
  let contents = [before];
  for (const { forward } of changes)
    contents = contents.slice(0, 4).flatMap((content) => forward?.(content).map((each) => each.content) ?? []);
  return contents.some((content) => isSame(content, after));
}

/** Whether the calls name every word that was added. They need not name what went, as a pattern does not. */
function isSpelledOut(before: Version, after: Version, changes: FileChange[]): boolean {
  const [old, fresh] = [before.content.exists ? textOf(before.content) : '', textOf(after.content)];
  // A binary file has no words to compare, and is seldom edited by hand.
  if (old === null || fresh === null) return !after.doubts.includes('written-since');
  return addedWords(old, fresh).every((word) => changes.some(({ call }) => call?.words.has(word)));
}
