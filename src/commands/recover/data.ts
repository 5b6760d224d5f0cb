// The patch that a plan gives, and an account of each file that is in it or left out.
import { gitPatch, hunksBetween, plainPatch } from '../../analysis/recover/patch.js';
import { finalContent, type Rebuilt } from '../../analysis/recover/take-back.js';
import { type Basis, type Certainty, certaintyOf, type Doubt, isSame, textOf } from '../../analysis/recover/version.js';
import { adviceFor } from './advice.js';
import { relativeTo } from './disk.js';
import type { IncidentFiles } from './files.js';
import { lostCommits } from './lost-commits.js';
import type { Cause, PlannedFile } from './plan.js';

export interface Recovered {
  path: string | null;
  status: 'patched' | 'already-back' | 'cannot';
  cause: Cause | null;
  action: 'restore' | 'remove' | 'change' | 'make-executable' | 'make-not-executable' | null;
  /** Where the old content comes from. Null if there is none. */
  basis: Basis | null;
  certainty: Certainty | null;
  doubts: Doubt[];
  /** Later work on the file is kept. */
  merged: boolean;
  /** No record shows what the call left, so the file as it is now stands in for that. */
  from_disk: boolean;
  /** When the content that it goes back to was seen, if not by the call itself. */
  old_content_at: string | null;
  /** For a file that cannot be rebuilt, the last place to which a call copied it. */
  copied_to: string | null;
  /** The command most likely to help. Null too if only git could, and git does not have the file. */
  advice: string | null;
}

export type Recovery = ReturnType<typeof recovery>;

/** `sourceOptions` go at the end of each ccsleuth command in the advice. */
export function recovery(files: IncidentFiles, planned: PlannedFile[], sourceOptions = '') {
  const { project, disk } = files.records.sources;
  const { rewind, sessionId, since } = files.incident;
  const rows = planned.map((file) => rowOf(files, file, sourceOptions));
  const count = (status: Recovered['status']) => rows.filter((row) => row.status === status).length;
  return {
    rewind_id: rewind?.rewind_id ?? null,
    session_id: sessionId,
    project,
    back_to: since,
    code_restored: rewind?.code_restored ?? null,
    checked_against_disk: disk !== null,
    rows,
    totals: { patched: count('patched'), already_back: count('already-back'), cannot: count('cannot') },
    lost_commits: lostCommits(files),
    /** Folders and globs that were removed. Only the files in them that git or a record knows can be listed. */
    partly_known: partlyKnown(files, planned),
  };
}

function rowOf(files: IncidentFiles, file: PlannedFile, sourceOptions: string): Recovered {
  const { path, cause, rebuilt } = file;
  return {
    path,
    status: cause ? 'cannot' : rebuilt ? 'patched' : 'already-back',
    cause,
    action: rebuilt && actionOf(rebuilt),
    basis: rebuilt?.basis ?? null,
    certainty: rebuilt && certaintyOf(rebuilt.doubts),
    doubts: rebuilt?.doubts ?? [],
    merged: rebuilt?.isMerged ?? false,
    from_disk: rebuilt?.fromDisk ?? false,
    old_content_at: rebuilt?.seenAt ?? null,
    copied_to: cause && path && !rebuilt ? lastCopyOf(files, path) : null,
    advice: cause && adviceFor(files, file, sourceOptions),
  };
}

const lastCopyOf = ({ timelines }: IncidentFiles, path: string) =>
  timelines.transfers.outOf(path).findLast(({ isMove }) => !isMove)?.to ?? null;

function actionOf(rebuilt: Rebuilt): Recovered['action'] {
  const [first] = rebuilt.edits;
  if (finalContent(rebuilt)?.exists === false) return 'remove';
  const last = rebuilt.edits.at(-1);
  if (!first || !('from' in first)) return 'change';
  if (!first.from.content.exists) return 'restore';
  if (!last || !('to' in last) || first.from.executable === last.to.executable) return 'change';
  if (!isSame(first.from.content, last.to.content)) return 'change';
  return last.to.executable ? 'make-executable' : 'make-not-executable';
}

function partlyKnown({ records, incident, recorded }: IncidentFiles, planned: PlannedFile[]): string[] {
  const listed = new Set(planned.map(({ path }) => path));
  const steps = records.sources.calls.filter(incident.includes).flatMap((call) => call.steps);
  const removals = steps.filter(
    ({ action, target, scope, method }) =>
      action === 'delete' && target === 'pattern' && scope === 'project' && method !== 'mv' && method !== 'git',
  );
  const paths = new Set(removals.map(({ path }) => path as string));
  return [...paths].filter((path) => !listed.has(path) && !recorded?.sawAll(path, incident.since, incident.since));
}

export function patchOf({ records }: IncidentFiles, planned: PlannedFile[]): string {
  const { project, disk, git } = records.sources;
  const repository = git?.repository;
  const [plain, inGitsForm]: [string[], string[]] = [[], []];
  for (const { path, cause, rebuilt } of planned) {
    if (path === null || cause) continue;
    for (const edit of rebuilt?.edits ?? []) {
      // Where the project is not here, the top of its repository is not known, and only a plain diff does without.
      const asPlain = disk ? null : plainPatchOf(relativeTo(project, path), edit);
      if (asPlain !== null) plain.push(asPlain);
      else if ('from' in edit)
        inGitsForm.push(
          gitPatch(relativeTo(repository?.top ?? project, path), edit.from, edit.to, repository?.hash ?? 'sha1'),
        );
    }
  }
  // Git would read a plain diff as a part of an entry in its own form just before it.
  return plain.join('') + inGitsForm.join('');
}

/** Null if a plain diff cannot hold the edit. */
function plainPatchOf(name: string, edit: Rebuilt['edits'][number]): string | null {
  if ('hunks' in edit) return plainPatch(name, edit.hunks);
  const { from, to } = edit;
  const [old, fresh] = [from, to].map(({ content }) => (content.exists ? textOf(content) : ''));
  if (old == null || fresh == null || old === fresh || (to.content.exists && from.executable !== to.executable))
    return null;
  return plainPatch(name, hunksBetween(old, fresh), from.content.exists, to.content.exists);
}
