// What the records of one change say about the bytes of one file.

import { isFirm, isSeen } from '../history/changes.js';
import { groundsOf } from '../history/grounds.js';
import type { Change, State } from '../history/types.js';
import type { Content } from '../model/content.js';
import { ABSENT } from '../model/content.js';
import { earliest } from '../model/time/bounds.js';
import type { RecalledCall } from '../session/calls/recalled-call.js';
import { backwardByGit } from './git/edit-by-git.js';
import type { GitHistory } from './git/history.js';
import type { ProjectRecords } from './project-records.js';
import { isExecutable } from './recorded.js';
import { EXISTS, exactly, suggesting } from './records/clues.js';
import { knownFromEdit } from './records/edit-tool.js';
import { shownBy } from './records/printed.js';
import { knownFromShell } from './records/shell-call.js';
import type { Rewrite, Step, StepClues } from './solver/events.js';
import { END_DOUBTS } from './text/doubts.js';
import { version } from './text/version.js';
import type { Touch } from './touches.js';

const unchanged: Rewrite = (content) => [version(content, 'disk')];
const NOTHING_KNOWN = (): StepClues => ({ before: [], after: [] });

export function stepOf(records: ProjectRecords, { change, call, isSure }: Touch, path: string): Step {
  const git = records.sources.gitOf(path);
  const claims = call?.changesTo(path) ?? [];
  const movesHead =
    git?.movesOf(path).some((move) => move.rewritesFiles && call !== null && move.call === call) ?? false;
  const sort = movesHead ? 'other' : sortOf(change, call, path);
  const known = !call
    ? NOTHING_KNOWN()
    : call.command === null
      ? knownFromEditTool(change, call)
      : knownFromCommand(records, call, path, { sort, isSure, movesHead });
  const parts = [
    known,
    knownFromHistory(records, change, path),
    git && call ? knownFromGit(git, call, path, movesHead) : NOTHING_KNOWN(),
    call?.command ? shownBy(call, path) : NOTHING_KNOWN(),
  ];
  const replacesFile =
    movesHead || (change.origin !== null && change.target === 'file') || claims.some((claim) => claim.git);
  return {
    ...known,
    backward: git && call ? backwardWithGit(known, git, call, path) : known.backward,
    type: 'step',
    start: earliest(change.by?.during.from ?? change.at, change.at),
    at: change.at,
    change,
    call,
    isSure: isSure || movesHead,
    before: parts.flatMap(({ before }) => before),
    after: [
      ...parts.flatMap(({ after }) => after),
      { executable: claims.findLast(({ action }) => action === 'mode')?.executable },
    ],
    keepsMode: !replacesFile && ![change, ...claims].some(({ action }) => action === 'mode' || action === 'delete'),
    sort,
    ignoresOld: replacesFile || (call !== null && isOutputOfProgram(call, path)) || claims.some(({ links }) => links),
  };
}

function sortOf(
  { by, action, kind, method, path: named }: Change,
  call: RecalledCall | null,
  path: string,
): Step['sort'] {
  if (by?.kind === 'restore') return 'restore';
  const claims = call?.changesTo(path) ?? [];
  if (claims[0]?.git === 'discard') return 'discard';
  if (action === 'mode') return 'mode';
  if (action === 'delete') return 'removal';
  if (!call || named === null || isOutputOfProgram(call, path)) return 'other';
  if (call.command === null) return method === call.tool && kind === 'edit' ? 'edit' : 'other';
  return kind === 'edit' && claims.every((claim) => claim.kind === 'edit' || claim.action === 'mode')
    ? 'edit'
    : 'other';
}

/** As in `generate > file`. The command does not spell out what it writes, and uses nothing of what the file held. */
function isOutputOfProgram(call: RecalledCall, path: string): boolean {
  const [only, ...others] = call.changesTo(path);
  const isRedirect = only?.method === 'redirect' && only.action === 'write' && others.length === 0;
  const { opened, reads } = call.effects;
  return isRedirect && only.text === undefined && !opened.includes(path) && !reads.some((read) => read.path === path);
}

/** What a snapshot saw of the result, that the file was gone, or the backup that a restore put back. */
function knownFromHistory({ sources }: ProjectRecords, change: Change, path: string): StepClues {
  const { history, recorded, backupsOf } = sources;
  const seen = (state: State) => {
    const content = recorded.contentOf(path, state);
    return content ? [exactly(content, 'recorder', state ? isExecutable(state) : undefined)] : [];
  };
  if (groundsOf(change)[0] === 'snapshot' && isFirm(change))
    return { before: seen(change.before), after: seen(change.after) };
  const restored = change.because.find((each) => each.says === 'does' && each.claim.backTo !== undefined);
  if (restored?.says === 'does') {
    const { content } = backupsOf(path).find(({ at }) => at === restored.claim.backTo) ?? {};
    const maybe = content && suggesting(() => [version(content, 'backup', 'unseen-edit')]);
    return { before: [], after: content && maybe ? [isFirm(change) ? exactly(content, 'backup') : maybe] : [] };
  }
  const isSeenGone = change.target === 'file' && isSeen(change) && history.isSame(change.after, null);
  return { before: [], after: isSeenGone ? [exactly(ABSENT, 'command')] : [] };
}

function knownFromEditTool(change: Change, call: RecalledCall): StepClues {
  if (change.action === 'delete') return { before: [], after: [exactly(ABSENT, 'command')] };
  const isOwn = change.method === call.tool && change.kind === 'edit';
  return isOwn && call.record && call.outcome === 'ok' ? knownFromEdit(call.record.edit) : NOTHING_KNOWN();
}

function knownFromCommand(
  records: ProjectRecords,
  call: RecalledCall,
  path: string,
  { sort, isSure, movesHead }: Pick<Step, 'sort' | 'isSure'> & { movesHead: boolean },
): StepClues {
  const claims = call.changesTo(path);
  const isStashedAndPutBack =
    claims.map(({ git }) => git).join() === 'stash,unstash' && call.outcome === 'ok' && !movesHead;
  if (sort === 'mode' || isStashedAndPutBack)
    return { ...NOTHING_KNOWN(), forward: unchanged, backward: unchanged, keepsEnds: END_DOUBTS };

  const readers = records.readersOf(path).filter((reader) => reader.end <= call.end);
  const isEarlierEdit = ({ at, kind, certainty }: Change) =>
    at < call.end && kind === 'edit' && certainty === 'observed';
  const edits = records.sources.history.changesTo(path);
  const wasShown =
    readers.length > 0 || edits.some((edit) => isEarlierEdit(edit) && records.callOf(edit)?.command === null);
  const outputs = readers.flatMap((reader) => shownBy(reader, path).mixedOutput ?? []);
  const known = knownFromShell(call, path, { wasShown, outputs });
  if (!isSure) return known;
  const isRemoved = sort === 'removal' && !call.diffOf(path) && !call.isOpenEnded;
  const isMovedAway = claims[0]?.path === path && Boolean(claims[0].movedTo);
  const wasOpened = call.outcome === 'ok' && (call.effects.opened.includes(path) || isMovedAway);
  return {
    ...known,
    before: wasOpened ? [...known.before, EXISTS] : known.before,
    after: isRemoved ? [...known.after, exactly(ABSENT, 'command')] : known.after,
  };
}

function knownFromGit(git: GitHistory, call: RecalledCall, path: string, movesHead: boolean): StepClues {
  const claims = call.changesTo(path);
  const [first, last] = [claims[0], claims.at(-1)];
  const endsWithGit =
    last?.git === 'discard' || last?.git === 'stash' || (movesHead && (!last || last.method === 'git'));
  const isTracked = git.entryAt(path, call.end) !== null;
  return {
    before: first?.git === 'stash' ? [suggesting(() => git.stashedBy(call, path))] : [],
    after: endsWithGit && (isTracked || movesHead) ? [git.clueAt(path, call.end, 'uncommitted')] : [],
  };
}

/** Adds git's help where the command can be replayed and no diff says what it did. */
function backwardWithGit(
  { forward, backward, hunks, replacesAll }: StepClues,
  git: GitHistory,
  call: RecalledCall,
  path: string,
) {
  if (!forward || hunks || replacesAll || call.command === null) return backward;
  const byGit = backwardByGit(git, call, path, forward);
  return (content: Content) => {
    const own = backward?.(content) ?? [];
    return own.length > 0 ? own : byGit(content);
  };
}
