// The files to look into: those that the chosen changes name, and those that lie under their folders and globs.

import { posix } from 'node:path';
import { groupBy } from '../collections.js';
import { lastWrite } from '../contents/records/timing.js';
import type { Touch } from '../contents/touches.js';
import { isFirm, isSeen, matters } from '../history/changes.js';
import type { Change, Evidence } from '../history/types.js';
import type { Target } from '../model/change.js';
import { PathIndex } from '../model/path-index.js';
import { foldersAbove, isWithin } from '../model/paths.js';
import { matcherOf } from '../model/pattern.js';
import type { FileResult } from '../rewinds/file-result.js';
import type { Restore } from '../rewinds/restore.js';
import { comparePaths } from '../rewinds/verdict.js';
import type { Case } from './case.js';
import type { Incident } from './incident.js';
import type { Cause } from './plan.js';

export interface Listed {
  path: string | null;
  target: Target;
  /** The chosen changes that bear on it. */
  touches: Touch[];
  /** False if it is only one of the files that a call may have reached, and so worth no word unless it differs. */
  isCertain: boolean;
  isInVerdict: boolean;
  /** Set if the verdict alone rules it out. */
  cause?: Cause;
}

export function listedFiles(found: Case): Listed[] {
  const { incident, history } = found;
  const files = touchedFiles(found);
  const vague = history.changes.filter(
    (change) => change.target !== 'file' && incident.includes(change) && matters(change),
  );
  const row = ({ path, target }: Change): Listed => ({
    path,
    target,
    touches: [],
    isCertain: true,
    isInVerdict: false,
  });
  const listed = incident.rewind
    ? asVerdictSays(found, incident.rewind, files)
    : [...(incident.within ? [] : vague.map(row)), ...files];
  const explained = explainedPaths(found, vague, files);
  const kept = listed.filter(({ path, target }) => target === 'file' || !explained.has(path));
  return [...new Map(kept.map((file) => [file.path, file])).values()].sort((a, b) => comparePaths(a.path, b.path));
}

export function touchedFiles(found: Case): Listed[] {
  const { incident, history, project, workedOut } = found;
  const { knownPaths, sources } = workedOut.records;
  const counts = (change: Change) =>
    incident.includes(change) &&
    (matters(change) ||
      (incident.isSpecific === true &&
        [project, incident.within ?? project].some((folder) => isWithin(folder, change.path ?? project))));
  const chosen = history.changes.filter(counts);
  const named = chosen.flatMap(({ path, target }) => (target === 'file' && path ? path : []));
  const patterns = new PathIndex(chosen, (change) => change);
  const hasUnnamed = chosen.some(({ path }) => path === null);
  const reached = [...knownPaths].filter((path) => hasUnnamed || patterns.covering(path).length > 0);
  const asked = incident.within ? [incident.within, ...sources.looks.keys()] : [];
  const folders = new Set(
    [...new Set([...knownPaths].map(posix.dirname))].flatMap((each) => [each, ...foldersAbove(each)]),
  );

  const files = [...new Set([...named, ...reached, ...asked])].flatMap((path): Listed | [] => {
    const isFolder = folders.has(path) && found.disk?.at(path).kind !== 'file' && !wasFile(found, path);
    if (isFolder || (incident.within && !isWithin(incident.within, path))) return [];
    const touches = workedOut.touches.of(path).filter(({ change }) => counts(change));
    const isMissing = incident.isToMoment && sources.looks.has(path) && found.disk?.at(path).kind === 'absent';
    if (touches.length === 0 && !isMissing && !(incident.isToMoment && incident.within === path)) return [];
    const isCertain = touches.length === 0 || touches.some(({ change, isSure }) => isSure || change.path === path);
    return { path, target: 'file', touches, isCertain, isInVerdict: false };
  });
  for (const [git, ofGit] of groupBy(
    files.map(({ path }) => path as string),
    sources.gitOf,
  ))
    git?.prepare(ofGit);
  return files;
}

/** Whether the path was a file in the incident, whatever stands there now. */
export function wasFile({ incident, history, workedOut }: Case, path: string): boolean {
  const entry = workedOut.records.sources.gitOf(path)?.entryAt(path, incident.since);
  const removesFile = (evidence: Evidence) =>
    evidence.says === 'does'
      ? evidence.claim.method === 'rm' && evidence.claim.target === 'file'
      : evidence.source === 'snapshots';
  return entry
    ? entry.kind !== 'other'
    : history.changesTo(path).some((change) => incident.includes(change) && change.because.some(removesFile));
}

function asVerdictSays(
  found: Case,
  { restore, files: results }: NonNullable<Incident['rewind']>,
  files: Listed[],
): Listed[] {
  const left = results.filter((result) => result.outcome !== 'restored' || !wasRestored(found, restore, result));
  if (left.length === 0) return [];
  const byPath = new Map(files.map((file) => [file.path, file]));
  const named = left.map(({ path, target, outcome, change }): Listed => {
    // Such as the work of an earlier prompt, to which the rewind may also have gone.
    const isInDoubt = outcome === 'maybe-left-behind' && target === 'file' && !found.incident.includes(change);
    const cause = isInDoubt ? 'in-doubt' : undefined;
    // The words of `rm -r name` do not say whether it is a file.
    return { target, touches: [], ...byPath.get(path), path, isCertain: true, isInVerdict: true, cause };
  });
  // A file that has changes of its own and is not in the verdict has ended as it began.
  const judged = new Set(results.map(({ path }) => path));
  return [
    ...named,
    ...files.filter(({ path, touches }) => !judged.has(path) && touches.some(({ change }) => change.path !== path)),
  ];
}

/** Where it is not known whether code was restored, the file's time may show that it was not. */
function wasRestored({ disk }: Case, { codeRestored, during }: Restore, { path }: FileResult): boolean {
  return codeRestored === 'yes' || path === null || lastWrite(disk, path, during.from, during.to) !== 'earlier';
}

/** A folder or a glob gives way to its files, where any are known. A script may always have written more, but git has not. */
function explainedPaths(found: Case, vague: Change[], files: Listed[]): Set<string | null> {
  const {
    history,
    workedOut: { records },
  } = found;
  // The disk shows that a file of git's was removed only until that file is put back.
  const isPutBack = ({ path }: Listed) =>
    found.disk?.at(path as string).kind === 'file' && wasFile(found, path as string);
  const removalsPutBack = new Set(
    files.flatMap((file) =>
      file.touches.flatMap(({ change, isSure }) =>
        isSure && change.action === 'delete' && change.target !== 'file' && isPutBack(file) ? change : [],
      ),
    ),
  );
  const byAuthor = groupBy(
    history.changes.filter((change) => change.target === 'file' && isFirm(change)),
    ({ by }) => by,
  );
  const isExplained = (change: Change) => {
    const call = records.callOf(change);
    if (change.path === null) return change.method === 'git' && call !== null && records.git?.isMovedBy(call) === true;
    if (removalsPutBack.has(change)) return true;
    const matches = matcherOf(change.path);
    return byAuthor.get(change.by)?.some(({ path }) => matches(path as string)) === true;
  };
  const alike = [...groupBy(vague, ({ path }) => path)];
  return new Set(
    alike
      .filter(([path, changes]) => (path === null ? changes.every(isExplained) : changes.some(isExplained)))
      .map(([path]) => path),
  );
}

/** The folders and globs that were removed, of which only the files that git or a record knows can be listed. */
export function partlyKnown({ history, incident }: Case, planned: { path: string | null }[]): string[] {
  const listed = new Set(planned.map(({ path }) => path));
  const removals = history.changes.filter(
    ({ action, target, scope, method }) =>
      action === 'delete' && target === 'pattern' && scope === 'project' && method !== 'mv' && method !== 'git',
  );
  return [...new Set(removals.filter(incident.includes).map(({ path }) => path as string))].filter(
    (path) => !listed.has(path),
  );
}

/** The files, folders and globs of which the incident's own records may not know enough. */
export function pathsToSeek(
  { history, incident }: Case,
  planned: { path: string | null; cause: Cause | null }[],
): string[] {
  const lacking = planned.filter(({ cause }) => cause === 'no-old-content' || cause === 'transcript-gone');
  const removed = history.changes.filter(
    (change) =>
      change.action === 'delete' &&
      incident.includes(change) &&
      matters(change) &&
      !isSeen(change) &&
      change.movedTo === null,
  );
  const rebuilt = new Set(planned.flatMap(({ path, cause }) => (cause ? [] : path)));
  const asked = incident.isToMoment ? [{ path: incident.within as string }] : [];
  return [...lacking, ...removed, ...asked].flatMap(({ path }) => (path === null || rebuilt.has(path) ? [] : path));
}
