// What one call did to one file, from its record, its command and git.
import type { FileEffect } from '../../effects/effects.js';
import type { Call } from './call.js';
import { EXISTS, exactly, offering } from './clues.js';
import { backwardByGit } from './edit-by-git.js';
import { knownFromEdit } from './edit-tool.js';
import type { Carry, Clue, FileChange, Knowledge } from './events.js';
import type { GitHistory } from './git-history.js';
import type { IncidentRecords } from './incident-records.js';
import { shownBy } from './printed.js';
import { knownFromShell } from './shell-call.js';
import type { Touch } from './touches.js';
import { ABSENT, type Content, END_DOUBTS, version } from './version.js';

const unchanged: Carry = (content) => [version(content, 'disk')];

export function changeOf(records: IncidentRecords, touch: Touch, path: string, isUndone: boolean): FileChange {
  const { call, steps, sureness, end, movesHead, transfer } = touch;
  const changes = call.changesTo(path);
  const known = call.command === null ? knownFromEditTool(touch, path) : knownFromCommand(records, touch, path);
  const git = records.sources.gitOf(path);
  const fromGit = git ? knownFromGit(git, touch, path) : { before: [], after: [] };
  const shown = call.command === null ? { before: [], after: [] } : shownBy(call, path);
  const replacesFile = movesHead || transfer !== undefined || changes.some((change) => change.git);
  const mode = changes.findLast((change) => change.action === 'mode')?.executable;
  return {
    ...known,
    backward: git ? backwardWithGit(known, git, call, path) : known.backward,
    type: 'change',
    start: call.start,
    at: end,
    call,
    isUndone,
    sureness,
    before: [...known.before, ...fromGit.before, ...shown.before],
    after: [...known.after, ...fromGit.after, ...shown.after, { executable: mode }],
    keepsMode: !replacesFile && !steps.some(({ action }) => action === 'mode' || action === 'delete'),
    manner: mannerOf(touch, path),
    movedFrom: transfer?.isMove ? transfer.from : undefined,
  };
}

/** Adds git's help where the command can be replayed and no diff says what it did. */
function backwardWithGit(
  { forward, backward, hunks, replacesAll }: Knowledge,
  git: GitHistory,
  call: Call,
  path: string,
) {
  if (!forward || hunks || replacesAll || call.command === null) return backward;
  const byGit = backwardByGit(git, call, path, forward);
  return (content: Content) => {
    const own = backward?.(content) ?? [];
    return own.length > 0 ? own : byGit(content);
  };
}

function mannerOf({ call, steps, movesHead }: Touch, path: string): FileChange['manner'] {
  if (steps.length === 0 || movesHead) return 'other';
  const changes = call.changesTo(path);
  if (changes[0]?.git === 'discard') return 'discard';
  if (steps.every(({ action }) => action === 'mode')) return 'mode';
  if (steps.at(-1)?.action === 'delete') return 'removal';
  if (isOutputOfProgram(call, path)) return 'other';
  // The edits of a hook, or of a script on disk, are not spelled out in the call.
  const isInCall =
    call.command === null
      ? steps.every(({ method }) => method === call.tool)
      : changes.some(({ kind }) => kind === 'edit');
  return isInCall && steps.every(({ kind, action }) => kind === 'edit' || action === 'mode') ? 'edit' : 'other';
}

/** As in `generate > file`. The command does not spell out what it writes, and uses nothing of what the file held. */
function isOutputOfProgram(call: Call, path: string): boolean {
  const [only, ...others] = call.changesTo(path);
  const isRedirect = only?.method === 'redirect' && only.action === 'write' && others.length === 0;
  return isRedirect && only.text === undefined && !call.opens(path) && !call.stored.reads.includes(path);
}

function knownFromEditTool({ call, steps }: Touch, path: string): Knowledge {
  const isOwn = steps.map((step) => step.path === path && step.method === call.tool);
  if (!call.record || call.outcome !== 'ok' || !isOwn.includes(true)) return { before: [], after: [] };
  const known = knownFromEdit(call.record.edit);
  // The other steps are those of the user's hooks, which ran afterwards.
  return isOwn.includes(false) ? { before: known.before, after: [] } : known;
}

function knownFromCommand(records: IncidentRecords, touch: Touch, path: string): Knowledge {
  const { call, sureness } = touch;
  if (mannerOf(touch, path) === 'mode' || isStashedAndPutBack(touch, path))
    return { before: [], after: [], forward: unchanged, backward: unchanged, reveals: END_DOUBTS };

  const readers = records.readersOf(path).filter((reader) => reader.end <= call.end);
  const isEditTool = ({ call: other }: { call: Call }) => other.command === null && other.end < call.end;
  const known = knownFromShell(call, path, {
    wasShown: readers.length > 0 || records.stepsNaming(path).some(isEditTool),
    outputs: readers.flatMap((reader) => shownBy(reader, path).mixedOutput ?? []),
  });
  if (sureness !== 'named') return known;
  const [first] = call.changesTo(path);
  const isRemoved = mannerOf(touch, path) === 'removal' && !call.diffOf(path) && !call.isOpenEnded;
  const wasOpened = call.outcome === 'ok' && (call.opens(path) || isMovedAway(first, path));
  return {
    ...known,
    before: wasOpened ? [...known.before, EXISTS] : known.before,
    after: isRemoved ? [...known.after, exactly(ABSENT, 'command')] : known.after,
  };
}

function isStashedAndPutBack({ call, movesHead }: Touch, path: string): boolean {
  const acts = call.changesTo(path).map((change) => change.git);
  return acts.join() === 'stash,unstash' && call.outcome === 'ok' && !movesHead;
}

const isMovedAway = (change: FileEffect | undefined, path: string) => change?.path === path && Boolean(change.movedTo);

function knownFromGit(git: GitHistory, touch: Touch, path: string): Knowledge {
  const { call, movesHead } = touch;
  const changes = call.changesTo(path);
  const [first, last] = [changes[0], changes.at(-1)];
  const before: Clue[] = [];
  if (first?.git === 'stash') before.push(offering(() => git.stashedBy(call, path)));

  const isDiscarded = last?.git === 'discard' || last?.git === 'stash';
  const endsWithGit = isDiscarded || (movesHead && (!last || last.method === 'git'));
  const isTracked = git.entryAt(path, call.end) !== null;
  const after = endsWithGit && (isTracked || movesHead) ? [git.offerAt(path, call.end, 'uncommitted')] : [];
  return { before, after };
}
