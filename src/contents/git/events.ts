// What git shows of a file, apart from the calls that changed it.

import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { EXISTS } from '../records/clues.js';
import { timingOf } from '../records/timing.js';
import { type Clue, type FileEvent, look, type Step } from '../solver/events.js';
import { claiming, type GitHistory, type PlacedMove } from './history.js';
import type { GitLook } from './looks.js';
import type { ShownByGit } from './shown.js';
import type { Status } from './status.js';

/** `steps` are the file's own. Git's clues about a call that changed the file are added to its step. */
export function gitEvents(git: GitHistory, shown: ShownByGit | null, path: string, steps: Step[]): FileEvent[] {
  // That git lacks a file does not mean that it was not there.
  const atStart = git.entryAt(path, git.since) ? [git.clueAt(path, git.since, 'uncommitted')] : [];
  // A file is also listed as changed when only its mode differs from git's.
  const isListed = shown?.statuses.some(({ status, look: run }) => !run && status.of(path) === 'changed');
  const setsMode = steps.some(({ sort }) => sort === 'mode');
  for (const clue of isListed && setsMode ? atStart : []) clue.executable = undefined;
  return [
    look(git.since, ...atStart),
    ...stagedVersion(git, path, steps),
    ...git.movesOf(path).flatMap((move) => eventOfMove(git, move, path, steps)),
    ...blindSwitches(git, path, steps),
    ...(shown ? uncommittedWork(shown, git, path, steps) : []),
  ];
}

/** The index holds what was staged, with the time at which the file had been written. */
function stagedVersion(git: GitHistory, path: string, steps: Step[]): FileEvent[] {
  const entry = git.staged(path);
  if (!entry) return [];
  const writers = steps.filter(({ start, at }) => timingOf(entry.writtenAt, start, at) === 'during');
  // A file that was moved here is older than its arrival.
  if (writers.length > 1 || steps.some(({ call }) => call?.changesTo(path).some(({ movedFrom }) => movedFrom)))
    return [];
  const written = writers[0]?.at ?? new Date(entry.writtenAt).toISOString();
  const notHead = claiming(git.clueFrom(path, git.entryAt(path, git.since), 'git'), false);
  const offer = git.clueFrom(path, entry, 'git-index', 'uncommitted');
  return [written < git.since ? look(git.since, offer, notHead) : look(written, offer)];
}

function eventOfMove(git: GitHistory, placed: PlacedMove, path: string, steps: Step[]): FileEvent[] {
  const { move, call, at, rewritesFiles } = placed;
  const offer = git.clueFrom(path, git.entryAfter(path, move), 'git', 'uncommitted', ...git.doubtsAt(path, at));
  if (move.message.startsWith('commit')) {
    if (!git.entryAfter(path, move)) return [];
    const own = steps.find((step) => step.call !== null && step.call === call);
    // What a commit changed no longer held the older version, even if no record shows what wrote it.
    const older = git.entryBefore(path, { end: at });
    const notOlder =
      older && older.id !== git.entryAfter(path, move)?.id ? [claiming(git.clueFrom(path, older, 'git'), false)] : [];
    if (!own) return [look(at, offer, ...notOlder)];
    if (!commitsFirst(own.call as RecalledCall, path)) return [look(at, offer)];
    own.before.push(offer);
    return [];
  }
  if (!rewritesFiles || steps.some((step) => call !== null && step.call === call)) return [];
  // The reflog does not say whether a reset was a hard one.
  return [{ ...rewriteAt(at), isSure: !move.message.startsWith('reset'), after: [offer] }];
}

const rewriteAt = (at: string): Step => ({
  type: 'step',
  start: at,
  at,
  change: null,
  call: null,
  isSure: false,
  before: [],
  after: [],
  keepsMode: false,
  sort: 'other',
});

/** With no reflog, a switch of branch that printed no id may have replaced any file that git tracks. */
function blindSwitches(git: GitHistory, path: string, steps: Step[]): Step[] {
  const calls = new Set(steps.flatMap(({ start }) => git.blindSwitchesBefore(start)));
  return [...calls].filter(({ start }) => git.entryAt(path, start)).map(({ end }) => rewriteAt(end));
}

/** As in `git commit -am backup && rm old.js`. */
function commitsFirst(call: RecalledCall, path: string): boolean {
  return call.ran('git commit')[0]?.changesBefore === 0 && call.changesTo(path).length > 0;
}

/** What `git status` and `git diff` showed. */
function uncommittedWork(shown: ShownByGit, git: GitHistory, path: string, steps: Step[]): FileEvent[] {
  const hasNewMode = steps.some(({ call }) => call?.changesTo(path).some(({ action }) => action === 'mode'));
  const notCommitted = (at: string) =>
    git.entryAt(path, at) && !hasNewMode ? [claiming(git.clueAt(path, at), false)] : [];
  const statusClues = (status: Status, at: string): Clue[] => {
    const standing = git.covers(at) && !git.isUnwatched(path) ? status.of(path) : 'unknown';
    if (standing === 'untracked') return [EXISTS];
    if (standing === 'changed') return notCommitted(at);
    // Claude Code may have taken the status when it was started, well before the first prompt.
    const isClean = standing === 'clean' && (git.entryAt(path, at) !== null || git.wouldList(path));
    return isClean ? [claiming(git.clueAt(path, at, 'unseen-edit'), true)] : [];
  };
  return [
    ...shown.statuses.flatMap(({ at, status, look: run }) =>
      run ? seenBy(run, git, steps, (time) => statusClues(status, time)) : seenAt(at, statusClues(status, at)),
    ),
    ...shown.diffs.flatMap((diff) =>
      seenBy(diff.look, git, steps, (at) => [...diff.cluesTo(path, at), ...(diff.lists(path) ? notCommitted(at) : [])]),
    ),
  ];
}

const seenAt = (at: string, clues: Clue[]): FileEvent[] => (clues.length > 0 ? [look(at, ...clues)] : []);

/** If the call also changed the file, as `git diff && git reset --hard` does, the clues are added to that step. */
function seenBy(run: GitLook, git: GitHistory, steps: Step[], cluesAt: (at: string) => Clue[]): FileEvent[] {
  const { call, place } = run;
  const own = steps.find((step) => step.call === call);
  if (place === 'between') {
    // A script in the same call may have written the file, so the clues can only rule versions out.
    const checks = () => cluesAt(call.start).map(({ allows }) => ({ allows }));
    return own || git.isMovedBy(call) ? [] : seenAt(call.start, checks());
  }
  const at = place === 'before' ? call.start : call.end;
  if (!own) return seenAt(at, cluesAt(at));
  // A hook may have changed the file again after the command.
  if (place === 'before' || own.at === call.end) own[place].push(...cluesAt(at));
  return [];
}
