// Sums up what one activity did to one path, which may have taken several steps, as one change.
import type { Action, Certainty, Scope } from '../model/change.js';
import { isWithin, spellLike } from '../model/paths.js';
import type { Sighting, Work } from './find.js';
import { type SessionFolders, scopeOf } from './scope.js';
import type { Activity, Change, Claim, Evidence, State } from './types.js';

export interface Draft {
  before: State;
  after: State;
  /** In order. There is at least one. */
  claims: Claim[];
  because: Evidence[];
  sighting?: Sighting;
  /** It is on a pattern whose known files have changes of their own, and that may have matched no others. */
  isExplained?: boolean;
}

const FILE_KIND = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export const isLinkState = (state: State | undefined): boolean =>
  ((state?.mode ?? 0) & FILE_KIND) === SYMBOLIC_LINK && (state?.mode ?? 0) > 0;

export function changeOf(draft: Draft, { by, at }: Work, folders: SessionFolders): Change {
  const { before, after, claims, sighting } = draft;
  const claim = mainClaimOf(claims);
  const { path, target, kind, method } = claim;
  const isInWorktree = by?.worktree !== undefined && isWithin(by.worktree, path ?? claim.folder);
  return {
    path,
    target,
    kind,
    method,
    action: actionOf(claim, sighting),
    scope: scopeOfClaim(
      claim,
      folders,
      sighting?.written.some(({ isKept }) => isKept),
    ),
    at,
    mayBeAsLateAs: by?.kind === 'job' && !sighting ? by.during.to : null,
    before,
    after,
    by,
    actor: isInWorktree ? 'worktree-agent' : (by?.actor ?? null),
    certainty: certaintyOf(claim, draft),
    isAuthorInDoubt: sighting?.isAuthorInDoubt ?? false,
    rivals: sighting?.rivals ?? [],
    origin: claims.map(({ from, movedFrom, links }) => from ?? movedFrom ?? links?.[0]).findLast(Boolean) ?? null,
    movedTo: claim.movedTo === undefined ? null : (claim.movedTo ?? ''),
    isLink: claims.some(({ links }) => links) || isLinkState(after),
    because: sighting ? [...draft.because, ...sighting.written] : draft.because,
  };
}

/** A change that nothing tells of, but without which two records of the file would contradict each other. */
export function missingChange(
  found: Pick<Change, 'at' | 'before' | 'after'> & { path: string },
  record: Evidence,
  suspects: Activity[],
  folders: SessionFolders,
): Change {
  const cause = { kind: 'opaque', method: 'unknown' } as const;
  return {
    ...found,
    ...cause,
    target: 'file',
    action: found.after ? 'write' : 'delete',
    scope: scopeOf(found.path, { ...cause, isFile: true }, folders),
    mayBeAsLateAs: null,
    by: null,
    actor: null,
    certainty: 'possible',
    isAuthorInDoubt: false,
    rivals: suspects,
    origin: null,
    movedTo: null,
    isLink: false,
    because: [record],
  };
}

export const scopeOfClaim = (
  { path, folder, kind, method, target }: Claim,
  folders: SessionFolders,
  isKept?: boolean,
): Scope =>
  scopeOf(path ?? spellLike(folders.project, folder), { kind, method, isFile: target === 'file', isKept }, folders);

const KINDS_BY_WEIGHT = ['opaque', 'tooling', 'file-op', 'edit'];
const CERTAINTIES_BY_WEIGHT = ['possible', 'inferred', 'observed'];

const weightOf = ({ evidence, kind }: Claim) =>
  CERTAINTIES_BY_WEIGHT.indexOf(evidence) * KINDS_BY_WEIGHT.length + KINDS_BY_WEIGHT.indexOf(kind);

/** The claim that says most about the result. A change of content says more than one of mode. */
function mainClaimOf(all: Claim[]): Claim {
  if (all.length === 1) return all[0] as Claim;
  const ofContent = all.filter(({ action }) => action !== 'mode');
  const claims = ofContent.length > 0 ? ofContent : all;
  const last = claims.at(-1) as Claim;
  if (last.action === 'delete' && last.evidence !== 'possible') return last;
  // What was only in a folder is gone, whatever was put in its place.
  const first = claims[0] as Claim;
  if (
    first.target === 'pattern' &&
    first.action === 'delete' &&
    first.evidence !== 'possible' &&
    first.movedTo === undefined
  )
    return first;
  const writes = claims.filter((claim) => claim.action !== 'delete' || claim === last);
  return writes.reduce((best, claim) => (weightOf(claim) > weightOf(best) ? claim : best));
}

function actionOf({ action }: Claim, sighting: Sighting | undefined): Action {
  const seen = sighting?.written[0].action;
  return seen === undefined || (seen === 'write' && action === 'append') ? action : seen;
}

function certaintyOf({ evidence }: Claim, { sighting, isExplained }: Draft): Certainty {
  const sure = sighting?.written.filter(({ isUnsure }) => !isUnsure) ?? [];
  if (sure.length === 0) return isExplained ? 'possible' : evidence;
  const isObserved =
    evidence === 'observed' || sure.some(({ source }) => source === 'snapshots' || source === 'transcript');
  return isObserved ? 'observed' : 'inferred';
}

export const isFirm = ({ certainty }: Pick<Change, 'certainty'>): boolean => certainty !== 'possible';

/** Scratch files, build output and a subagent's own worktree do not decide a verdict. */
export const matters = ({ scope, actor }: Pick<Change, 'scope' | 'actor'>): boolean =>
  (scope === 'project' || scope === 'outside') && actor !== 'worktree-agent';

/** Whether a source saw the file change, as against a command saying so or two records disagreeing. */
export const isSeen = ({ because }: Change): boolean => because.some(({ says }) => says === 'written');

/** A removal that nobody made has no time of its own, only a span, and may have come at the end of that. */
export const mayFollow = ({ at, by, because }: Change, time: string): boolean =>
  at > time || (!by && because.some((each) => each.says === 'written' && each.during.to > time));

/** Whether its author's command or record names the very path. */
export const isNamed = ({ because, path }: Change): boolean =>
  because.some((each) => each.says === 'does' && each.claim.path === path);

/** Whether one of the chosen activities made it, and nobody else can have. */
export const isSurelyBy = (
  { by, isAuthorInDoubt, rivals }: Change,
  isChosen: (activity: Activity) => boolean,
): boolean => by !== null && isChosen(by) && !isAuthorInDoubt && rivals.every(isChosen);
