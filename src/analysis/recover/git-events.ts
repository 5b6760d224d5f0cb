// What git shows of a file, apart from the calls that changed it.
import type { Call } from './call.js';
import { EXISTS } from './clues.js';
import { timingOf } from './disk.js';
import { type FileChange, type FileEvent, observation } from './events.js';
import type { Evidence } from './evidence.js';
import { claiming, type GitHistory, type PlacedMove } from './git-history.js';

/** `changes` are the file's changes by calls. */
export function gitEvents(evidence: Evidence, git: GitHistory, path: string, changes: FileChange[]): FileEvent[] {
  // That git lacks a file does not mean that it was not there.
  const atStart = git.entryAt(path, git.since) ? [git.offerAt(path, git.since, 'uncommitted')] : [];
  return [
    observation(git.since, ...atStart),
    ...stagedVersion(git, path, changes),
    ...git.movesOf(path).flatMap((move) => eventOfMove(git, move, path, changes)),
    ...statusObservations(evidence, git, path, changes),
  ];
}

/** The index holds what was staged, with the time at which the file had been written. */
function stagedVersion(git: GitHistory, path: string, changes: FileChange[]): FileEvent[] {
  const entry = git.staged(path);
  if (!entry) return [];
  const writers = changes.filter(({ start, at }) => timingOf(entry.writtenAt, start, at) === 'during');
  // A file that was moved here is older than its arrival.
  if (writers.length > 1 || changes.some((change) => change.movedFrom)) return [];
  const written = writers[0]?.at ?? new Date(entry.writtenAt).toISOString();
  const notHead = claiming(git.offer(path, git.entryAt(path, git.since), 'git'), false);
  const offer = git.offer(path, entry, 'git-index', 'uncommitted');
  return [written < git.since ? observation(git.since, offer, notHead) : observation(written, offer)];
}

function eventOfMove(git: GitHistory, placed: PlacedMove, path: string, changes: FileChange[]): FileEvent[] {
  const { move, call, at, rewritesFiles } = placed;
  const offer = git.offer(path, git.entryAfter(path, move), 'git', 'uncommitted');
  if (move.message.startsWith('commit')) {
    if (!git.entryAfter(path, move)) return [];
    const own = changes.find((change) => change.call !== null && change.call === call);
    if (!own || !commitsFirst(own.call as Call, path)) return [observation(at, offer)];
    own.before.push(offer);
    return [];
  }
  if (call || !rewritesFiles) return [];
  // The reflog does not say whether a reset was a hard one.
  const sureness = move.message.startsWith('reset') ? 'maybe' : 'named';
  const rest = { before: [], after: [offer], keepsMode: false, manner: 'other' as const };
  return [{ type: 'change', start: at, at, call: null, isUndone: false, sureness, ...rest }];
}

/** As in `git commit -am backup && rm old.js`. */
function commitsFirst(call: Call, path: string): boolean {
  const [before = '', ...after] = call.command?.split(/\bgit commit\b/) ?? [];
  const onlyStages = before.split(/[;&\n]+/).every((part) => /^\s*(?:$|cd |git (?:add|status)\b)/.test(part));
  return after.length > 0 && onlyStages && call.changesTo(path).length > 0;
}

function statusObservations(evidence: Evidence, git: GitHistory, path: string, changes: FileChange[]): FileEvent[] {
  // The status of a project says nothing about the files of another repository inside it.
  if (git !== evidence.sources.git) return [];
  const hasNewMode = evidence.stepsCovering(path).some(({ step }) => step.action === 'mode');
  return evidence.statuses.flatMap(({ at, status, call }) => {
    const isBusy = call && (changes.some((change) => change.call === call) || git.isMovedBy(call));
    const standing = isBusy || !git.covers(at) ? 'unknown' : status.of(path);
    const isTracked = git.entryAt(path, at) !== null;
    if (standing === 'untracked') return observation(at, EXISTS);
    if (standing === 'changed' && isTracked && !hasNewMode)
      return observation(at, claiming(git.offerAt(path, at), false));
    // Claude Code may have taken the status when it was started, well before the first prompt.
    if (standing === 'clean' && (isTracked || !git.isIgnored(path)))
      return observation(at, claiming(git.offerAt(path, at, 'unseen-edit'), true));
    return [];
  });
}
