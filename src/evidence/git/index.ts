// What git's reflog and commits say about the files of a call that does not name them.
import type { Claim, Evidence, Testimony, Written } from '../../history/types.js';
import { PathIndex } from '../../model/path-index.js';
import { matcherOf } from '../../model/pattern.js';
import { END_OF_TIME, later } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import {
  type FolderTime,
  filesCheckedOutIn,
  filesGoneSince,
  modesChangedSince,
} from '../../sources/project/commits.js';
import type { Project } from '../../sources/project/lookups.js';

const MOVES_TO_OTHER_COMMIT = new Set(['merge', 'switch-branch', 'reset-hard']);

/** `asked` are some of `calls`, which are all of the session's. Answers that are whole are too large to store. */
export function fromGit(
  disk: Project,
  project: string,
  { calls, asked, isWhole }: { calls: SessionCall[]; asked: SessionCall[]; isWhole?: boolean },
): Testimony {
  const claims = calls.flatMap(({ effects }) => effects.changes);
  const sureRemovals = new PathIndex(
    claims.filter((claim) => isRemoval(claim) && claim.evidence !== 'possible'),
    (claim) => claim,
  );
  const evidence = asked.flatMap((each): Evidence[] => {
    const time = { folder: project, since: Date.parse(each.call.ts), until: Date.parse(each.at), isWhole };
    return [
      ...checkedOut(each, disk, time),
      ...removed(each, disk, time, sureRemovals),
      ...withNewModes(each, disk, time),
    ];
  });
  return { activities: [], evidence };
}

/** `git clean` removes only what git does not have. */
const isRemoval = ({ action, path, method, kind }: Claim) =>
  action === 'delete' && path !== null && (method !== 'git' || kind === 'file-op');

/** A quiet merge, or a switch of branch, does not list its files. */
function checkedOut({ call, effects }: SessionCall, disk: Project, time: FolderTime): Evidence[] {
  const act = effects.gitActs.find(({ act }) => MOVES_TO_OTHER_COMMIT.has(act));
  if (!act || !effects.changes.some(({ method, target }) => method === 'git' && target !== 'file')) return [];
  const named = new Set(effects.changes.flatMap(({ path, evidence }) => (evidence === 'possible' ? [] : path)));
  return filesCheckedOutIn(disk, { ...time, folder: act.folder }).flatMap(({ path, isGone }): Evidence | [] => {
    const action = isGone ? 'delete' : 'write';
    const claim: Claim = {
      path,
      target: 'file',
      folder: act.folder,
      kind: 'tooling',
      method: 'git',
      action,
      evidence: 'inferred',
    };
    return named.has(path) ? [] : { says: 'does', source: 'git', record: null, by: call.callId, claim };
  });
}

/** The files that git had, that are gone, and that the call's removals take in. */
function removed(each: SessionCall, disk: Project, time: FolderTime, sureRemovals: PathIndex<Claim>): Evidence[] {
  const removals = each.effects.changes.filter(isRemoval);
  if (removals.length === 0) return [];
  const own = new PathIndex(removals, (claim) => claim);
  const gone = filesGoneSince(disk, time).filter((path) => own.covering(path).length > 0);
  if (gone.length === 0) return [];
  const isItsWork = (path: string) =>
    own.covering(path).some(({ evidence }) => evidence !== 'possible') || sureRemovals.covering(path).length === 0;
  // A file that git had was no temp file, so writing over it and then removing it does not cancel out.
  const start = later(each.prompt?.ts ?? each.call.ts, -1);
  const files = new Map(gone.map((path) => [path, {}]));
  return [
    { says: 'held', source: 'git', record: null, during: { from: start, to: start }, files },
    ...gone.filter(isItsWork).map((path) => seenWith(each, path, 'delete')),
  ];
}

/** `chmod` leaves no time of writing, so the files of its glob are told by their modes. */
function withNewModes(each: SessionCall, disk: Project, time: FolderTime): Evidence[] {
  return each.effects.changes
    .filter(({ action, target }) => action === 'mode' && target !== 'file')
    .flatMap(({ path }) => modesChangedSince(disk, time).filter(matcherOf(path ?? time.folder)))
    .map((path) => seenWith(each, path, 'mode'));
}

const seenWith = ({ call, at }: SessionCall, path: string, action: Written['action']): Written => ({
  says: 'written',
  source: 'git',
  record: null,
  path,
  action,
  during: { from: call.ts, to: at },
  seenAt: END_OF_TIME,
  seenWith: call.callId,
  isKept: true,
  onlyWith: (claim) => claim.action === action,
});
