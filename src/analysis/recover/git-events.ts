// What git shows of a file, apart from the calls that changed it.
import type { Call } from './call.js';
import { EXISTS } from './clues.js';
import { timingOf } from './disk.js';
import { type Clue, type FileChange, type FileEvent, observation } from './events.js';
import { claiming, type GitHistory, type PlacedMove } from './git-history.js';
import type { GitLook } from './git-looks.js';
import type { IncidentRecords } from './incident-records.js';
import type { Status } from './status.js';

/** `changes` are the file's changes by calls. */
export function gitEvents(records: IncidentRecords, git: GitHistory, path: string, changes: FileChange[]): FileEvent[] {
  // That git lacks a file does not mean that it was not there.
  const atStart = git.entryAt(path, git.since) ? [git.offerAt(path, git.since, 'uncommitted')] : [];
  return [
    observation(git.since, ...atStart),
    ...stagedVersion(git, path, changes),
    ...git.movesOf(path).flatMap((move) => eventOfMove(git, move, path, changes)),
    ...uncommittedWork(records, git, path, changes),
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

/** What `git status` and `git diff` showed. */
function uncommittedWork(records: IncidentRecords, git: GitHistory, path: string, changes: FileChange[]): FileEvent[] {
  // The status of a project says nothing about the files of another repository inside it.
  if (git !== records.sources.git) return [];
  const hasNewMode = records.stepsCovering(path).some(({ step }) => step.action === 'mode');
  const notCommitted = (at: string) =>
    git.entryAt(path, at) && !hasNewMode ? [claiming(git.offerAt(path, at), false)] : [];
  const statusClues = (status: Status, at: string): Clue[] => {
    const standing = git.covers(at) ? status.of(path) : 'unknown';
    if (standing === 'untracked') return [EXISTS];
    if (standing === 'changed') return notCommitted(at);
    // Claude Code may have taken the status when it was started, well before the first prompt.
    const isClean = standing === 'clean' && (git.entryAt(path, at) !== null || !git.isIgnored(path));
    return isClean ? [claiming(git.offerAt(path, at, 'unseen-edit'), true)] : [];
  };
  return [
    ...records.statuses.flatMap(({ at, status, look }) =>
      look ? seenBy(look, git, changes, (time) => statusClues(status, time)) : seenAt(at, statusClues(status, at)),
    ),
    ...records.diffs.flatMap((diff) =>
      seenBy(diff.look, git, changes, (at) => [
        ...diff.cluesTo(path, at),
        ...(diff.lists(path) ? notCommitted(at) : []),
      ]),
    ),
  ];
}

const seenAt = (at: string, clues: Clue[]): FileEvent[] => (clues.length > 0 ? [observation(at, ...clues)] : []);

/** If the call also changed the file, as `git diff && git reset --hard` does, the clues are added to that change. */
function seenBy(look: GitLook, git: GitHistory, changes: FileChange[], cluesAt: (at: string) => Clue[]): FileEvent[] {
  const { call, place } = look;
  const own = changes.find((change) => change.call === call);
  if (place === 'between') {
    // A script in the same call may have written the file, so the clues can only rule versions out.
    const checks = () => cluesAt(call.start).map(({ fits }) => ({ fits }));
    return own || git.isMovedBy(call) ? [] : seenAt(call.start, checks());
  }
  const at = place === 'before' ? call.start : call.end;
  if (!own) return seenAt(at, cluesAt(at));
  // A hook may have changed the file again after the command.
  if (place === 'before' || own.at === call.end) own[place].push(...cluesAt(at));
  return [];
}
