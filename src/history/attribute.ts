// Who wrote a file that was seen to change. Every activity that was running is a candidate, and the best fit wins.
import { isWrittenByTests } from '../model/change.js';
import { later } from '../model/time/bounds.js';
import { type Activities, lengthOf } from './activities.js';
import type { Activity, Claim, Does, Span, Written } from './types.js';

/** How well an activity explains a change, the worst first. */
enum Fit {
  /** It was not expected to write the file, as `npm test` is not. */
  WasRunning,
  /** A job whose files are unknown had been running for a long time. */
  HadLongBeenRunning,
  WritesUnknownFiles,
  CoversFile,
  NamesFile,
}

interface Candidate {
  activity: Activity;
  fit: Fit;
  /** Those of its claims that bear on the file. */
  claims: Does[];
}

export interface Authorship {
  by: Activity | null;
  claims: Does[];
  isAuthorInDoubt: boolean;
  rivals: Activity[];
}

/** Over a longer time, a person or another program may as well have written the file. */
const BRIEF_MS = 60_000;
/** A long job is believed to write this near its start or its end. */
const JOB_EDGE_MS = 3000;
/** A span of up to this length comes from the file's own time. */
const DATED_MS = 1100;

const NOBODY: Authorship = { by: null, claims: [], isAuthorInDoubt: false, rivals: [] };

/** `editedPaths` are the files that an edit tool changed. Null if the statement is too weak to stand alone. */
export function attribute(
  written: Written,
  activities: Activities,
  editedPaths: Set<string | null>,
): Authorship | null {
  const candidates = activities
    .runningIn(written.during)
    .flatMap((activity) => candidateFor(written, activity, activities) ?? [])
    // Servers and watchers seldom write the files that people edit.
    .filter(({ fit }) => fit !== Fit.HadLongBeenRunning || !editedPaths.has(written.path));
  if (candidates.length === 0) return written.onlyWith ? null : NOBODY;

  const best = candidates.reduce((most, { fit }) => Math.max(most, fit), Fit.WasRunning);
  const equals = candidates.filter(({ fit }) => fit === best);
  const chosen =
    equals.find(({ activity }) => activity.id === written.seenWith && !activity.isUnread) ??
    equals.findLast(({ activity }) => activity.kind === 'call' && !activity.isUnread) ??
    equals.findLast(({ activity }) => activity.kind !== 'hook') ??
    (equals.at(-1) as Candidate);
  const { activity, claims } = chosen;
  // A call that only the journal knows is one of a subagent whose log is missing, and so no rival of the call that began it.
  const isRival = (other: Activity) => other !== activity && (!other.isUnread || activity.isUnread === true);
  const rivals = best === Fit.NamesFile ? [] : equals.map((each) => each.activity).filter(isRival);
  return { by: activity, claims, isAuthorInDoubt: equals.every((each) => isInDoubt(each, written)), rivals };
}

function isInDoubt({ activity, fit }: Candidate, written: Written): boolean {
  if (fit === Fit.NamesFile) return false;
  if (written.isAuthorInDoubt || fit === Fit.HadLongBeenRunning) return true;
  if (fit === Fit.WasRunning && !isWrittenByTests(written.path)) return true;
  if (activity.kind === 'job') return isLongInto(activity, written.during);
  const { from, to } = activity.during;
  return lengthOf({ from, to: activity.isEndUnknown ? written.during.to : to }) > BRIEF_MS;
}

function candidateFor(written: Written, activity: Activity, activities: Activities): Candidate | null {
  if (activity.kind === 'prompt') return null;
  const claims = activities.claimsOn(activity, written.path);
  const fitting = claims.filter(({ claim }) => canExplain(claim, written) && (written.onlyWith?.(claim) ?? true));
  if (fitting.some(({ claim }) => claim.path === written.path || reachesAllFiles(claim)))
    return { activity, fit: Fit.NamesFile, claims };
  if (fitting.length > 0) return { activity, fit: Fit.CoversFile, claims };
  if (activity.writesNothingElse) return null;

  const unknown = activities
    .claimsOf(activity)
    .find(({ claim }) => claim.path === null && canExplain(claim, written) && (written.onlyWith?.(claim) ?? true));
  if (written.onlyWith && !unknown) return null;
  const mayWriteAnything = unknown !== undefined || activity.isUnread === true;
  const fit = fitByTime(activity, written.during, mayWriteAnything);
  return fit === null ? null : { activity, fit, claims: unknown ? [...claims, unknown] : claims };
}

/** To remove or move a folder is as good as naming each of its files. A formatter or a copy may change only some. */
export const reachesAllFiles = ({ evidence, action, movedFrom, git }: Claim): boolean =>
  evidence !== 'possible' && !git && (action === 'delete' || typeof movedFrom === 'string');

function fitByTime(activity: Activity, during: Span, mayWriteAnything: boolean): Fit | null {
  if (activity.kind === 'job' && isLongInto(activity, during)) return mayWriteAnything ? Fit.HadLongBeenRunning : null;
  // A hook is over in a moment, so only the file's own time can point to it.
  if (activity.kind === 'hook' && lengthOf(during) > DATED_MS) return mayWriteAnything ? Fit.WasRunning : null;
  return mayWriteAnything ? Fit.WritesUnknownFiles : Fit.WasRunning;
}

function isLongInto({ during: job }: Activity, { from, to }: Span): boolean {
  const isNearEdge = to <= later(job.from, JOB_EDGE_MS) || later(from, JOB_EDGE_MS) >= job.to;
  return !isNearEdge && lengthOf(job) > BRIEF_MS;
}

function canExplain({ action, kind }: Claim, written: Written): boolean {
  if (written.action === 'delete') return action === 'delete' || (action !== 'mode' && kind !== 'edit');
  return action !== 'delete' && (action !== 'mode' || written.action === 'mode');
}

/** The activities in the span that may have changed the file without saying so. */
export function whoMayHaveWritten(path: string, during: Span, activities: Activities): Activity[] {
  const isVague = ({ claim }: Does) => claim.path !== path || claim.onlyIfSeen === true;
  return activities.runningIn(during).filter((activity) => {
    if (activity.kind === 'hook' || activity.isUnread) return true;
    const claims = activities.claimsOf(activity);
    return claims.some(({ claim }) => claim.path === null) || activities.claimsOn(activity, path).some(isVague);
  });
}
