// Turns what the solver knows of a file into the steps that take some of its changes back, and says what is in doubt.

import { groundsOf } from '../history/grounds.js';
import type { Content } from '../model/content.js';
import { isSame, textOf } from '../model/content.js';
import type { GitHistory } from './git/history.js';
import type { Reversal, Undoing } from './recorded.js';
import type { Step } from './solver/events.js';
import type { Solver } from './solver/solver.js';
import type { Doubt } from './text/doubts.js';
import { exactnessOf, mayHaveWrongLines } from './text/doubts.js';
import type { Version } from './text/version.js';
import { withDoubts } from './text/version.js';
import { addedWords, differsOnlyInLayout, sharesLine, spellsOut } from './text/words.js';

/** The doubts that someone else's work lies between the two sides. */
const OTHER_WORK: readonly Doubt[] = ['uncommitted', 'unseen-edit', 'unseen-script', 'written-since'];

/** Nobody edits such a file by hand, since the next run would write over it. */
const looksGenerated = (path: string) => /[._-](?:gen|generated|pb|min)\.\w+$|\/_*generated_*\//.test(path);

/** Oldest first. */
export const reversalsOf = (solver: Solver, undoing: Undoing): Reversal[] =>
  runsOf(solver, undoing).map((run) => {
    const start = startOf(solver, run);
    const { before, ...rest } = reversalOf(solver, run.slice(start));
    const isInDoubt = run.some(({ change }) => change && undoing.isInDoubt(change));
    const doubts: Doubt[] = [
      ...(start > 0 ? (['earlier-call'] as const) : []),
      ...(isInDoubt ? (['side-by-side'] as const) : []),
    ];
    return { ...rest, before: before && withDoubts(before, ...doubts) };
  });

export function reversalOf(solver: Solver, steps: Step[]): Reversal {
  const [first, last] = [steps[0] as Step, steps.at(-1) as Step];
  const [before, after] = [solver.before(first), solver.after(last)];
  const isLost = !before || (after !== null && isUnseenWorkDiscarded(before, after, first));
  const keepsMode = steps.every((step) => step.keepsMode);
  return {
    before: isLost ? null : withDoubts(before, ...doubtsAbout(before, after, steps)),
    after,
    modes: keepsMode ? undefined : { before: solver.wasExecutableBefore(first), after: solver.isExecutableAfter(last) },
    steps,
  };
}

/**
 * Where the old content is lost, the commit's version is the next best. That holds only if nothing of the old content
 * is left in the file, since going back would otherwise throw away the uncommitted work that is still there.
 */
export function withOlderVersion(reversal: Reversal, git: GitHistory, path: string, since: string): Reversal {
  const { before, after, steps } = reversal;
  const wipesOut = ({ replacesAll, sort }: Step) => replacesAll || sort === 'discard';
  if (before || !(after?.content.exists === false || steps.some(wipesOut))) return reversal;
  const older = git.clueAt(path, steps[0]?.start ?? since, 'older-version').suggests?.() ?? [];
  const usable = older.find(({ content, doubts }) => content.exists && !doubts.includes('unconfirmed'));
  return { ...reversal, before: usable ?? null };
}

function runsOf(solver: Solver, { includes }: Undoing): Step[][] {
  const runs: Step[][] = [[]];
  const isUndone = ({ change }: Step) => change !== null && includes(change);
  // A restore wipes out whatever came before it, so an edit that only the solver suspects there is not brought back.
  const lastRestore = solver.steps.findLastIndex((step) => step.sort === 'restore' && isUndone(step));
  for (const [index, step] of solver.steps.entries()) {
    const run = runs.at(-1) as Step[];
    const previous = run.at(-1);
    if (!isUndone(step)) {
      if (step.isSure) runs.push([]);
    } else if (previous && index > lastRestore && isEditedBetween(solver, previous, step)) {
      runs.push([step]);
    } else {
      run.push(step);
    }
  }
  return runs.filter((run) => run.length > 0);
}

/** Someone else's edit between two of the changes is not to be taken back with them. */
function isEditedBetween(solver: Solver, earlier: Step, later: Step): boolean {
  const [left, found] = [solver.after(earlier), solver.before(later)];
  const isSound = ({ doubts }: Version) => exactnessOf(doubts.filter((doubt) => doubt !== 'replayed')) !== 'inexact';
  if (!left || !found || !isSound(left) || !isSound(found) || isSame(left.content, found.content)) return false;
  return solver.hasDoubtBetween(earlier, later);
}

/** Steps that only may have changed the file are passed over if too little is known of it before them. */
function startOf(solver: Solver, run: Step[]): number {
  const earliest = solver.before(run[0] as Step);
  return earliest && !mayHaveWrongLines(earliest.doubts)
    ? 0
    : Math.max(
        0,
        run.findIndex(({ isSure }) => isSure),
      );
}

/** Git's version is only a guess at what the file held, and a wrong one where git had something to discard. */
function isUnseenWorkDiscarded(before: Version, after: Version, first: Step): boolean {
  const isGuess = before.doubts.some((doubt) => OTHER_WORK.includes(doubt));
  return isGuess && first.sort === 'discard' && first.isSure && isSame(before.content, after.content);
}

/** Whether all of the difference between the two sides is the work of the steps. */
function doubtsAbout(before: Version, after: Version | null, steps: Step[]): Doubt[] {
  const isByTimeAlone = ({ change, isSure }: Step) =>
    isSure && change !== null && groundsOf(change).join() === 'file-time';
  const doubts: Doubt[] = steps.some(isByTimeAlone) ? ['timing'] : [];
  if (!after || isSame(before.content, after.content)) return doubts;
  const sure = steps.filter(({ isSure }) => isSure);
  // Claude Code's diff gives the result whoever made the change, so only a replay of the command counts.
  const isByCommand = steps.every(({ hunks }) => !hunks);
  if (sure.length === 0 && isByCommand && isReplayed(before.content, after.content, steps)) return ['worked-out'];
  if (sure.length === 0) return isPlausible(before, after, steps) ? ['timing'] : ['not-shown'];

  const mayHoldOtherWork =
    doubts.length > 0 || [...before.doubts, ...after.doubts].some((doubt) => OTHER_WORK.includes(doubt));
  if (!mayHoldOtherWork || !after.content.exists || isReplayed(before.content, after.content, sure)) return doubts;
  const isAllEdits = steps.every(({ sort }) => sort === 'edit' || sort === 'mode' || sort === 'restore');
  const isMadeAndLeft = !before.content.exists && !after.doubts.includes('written-since');
  if (isAllEdits && !isMadeAndLeft) return isSpelledOut(before, after, steps) ? doubts : ['unexplained'];
  if (after.doubts.includes('written-since')) return ['later-work'];
  return mayUndoHandEdit(before, after, steps) ? ['unexplained'] : doubts;
}

/** A formatter or a script passes on what the file held, so an edit that no record shows may still be in it. */
function mayUndoHandEdit(before: Version, after: Version, steps: Step[]): boolean {
  const isGuess = before.doubts.some((doubt) => doubt === 'uncommitted' || doubt === 'unseen-edit');
  const onlyEdits = ({ call }: Step) =>
    call?.effects.changes.length && call.effects.changes.every(({ kind }) => kind === 'edit');
  if (
    !isGuess ||
    looksGenerated(steps[0]?.change?.path ?? '') ||
    steps.some(({ replacesAll, ignoresOld }) => replacesAll || ignoresOld)
  )
    return false;
  if (steps.every(onlyEdits) && isSpelledOut(before, after, steps)) return false;
  const [old, fresh] = [textOf(before.content), textOf(after.content)];
  return old !== null && fresh !== null && sharesLine(old, fresh) && !differsOnlyInLayout(old, fresh);
}

/** Whether calls that only may have changed the file would have changed it in just this way. */
function isPlausible(before: Version, after: Version, steps: Step[]): boolean {
  const writing = steps.filter(({ call }) => call?.command);
  if (!after.content.exists) return writing.some(({ sort }) => sort === 'removal');
  return writing.some(({ sort }) => sort === 'edit') && isSpelledOut(before, after, writing);
}

function isReplayed(before: Content, after: Content, steps: Step[]): boolean {
  let contents = [before];
  for (const { forward } of steps)
    contents = contents.slice(0, 4).flatMap((content) => forward?.(content).map((each) => each.content) ?? []);
  return contents.some((content) => isSame(content, after));
}

/** Whether the calls name every word that was added. They need not name what went, as a pattern does not. */
function isSpelledOut(before: Version, after: Version, steps: Step[]): boolean {
  const [old, fresh] = [before.content.exists ? textOf(before.content) : '', textOf(after.content)];
  // A binary file has no words to compare, and is seldom edited by hand.
  if (old === null || fresh === null) return !after.doubts.includes('written-since');
  return addedWords(old, fresh).every((word) => steps.some(({ call }) => call && spellsOut(call, word)));
}
