// The patch that a plan gives, and an account of each file that is in it or left out.

import type { Doubt, Exactness } from '../../contents/text/doubts.js';
import { exactnessOf } from '../../contents/text/doubts.js';
import type { Basis } from '../../contents/text/version.js';
import { isSame } from '../../model/content.js';
import { quoted } from '../../output/paste.js';
import type { Case } from '../../recovery/case.js';
import { placeOf } from '../../recovery/case.js';
import { partlyKnown } from '../../recovery/listed.js';
import { lostCommits } from '../../recovery/lost-commits.js';
import type { Cause, PlannedFile } from '../../recovery/plan.js';
import { finalContent, type Rebuilt } from '../../recovery/take-back.js';
import { repositories } from '../../sources/project/commits.js';
import { realLocation } from '../../sources/project/location.js';
import { type Asking, adviceFor } from './advice.js';

export interface Recovered {
  path: string | null;
  /** Where the file really is, if a link leads there. */
  real_path: string | null;
  status: 'patched' | 'already-back' | 'cannot';
  cause: Cause | null;
  action: 'restore' | 'remove' | 'change' | 'make-executable' | 'make-not-executable' | null;
  /** Where the old content comes from. Null if there is none. */
  basis: Basis | null;
  certainty: Exactness | null;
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

export function recovery(found: Case, sessionId: string, planned: PlannedFile[], asking: Asking) {
  const {
    project,
    disk,
    incident: { rewind, since },
  } = found;
  const rows = planned.map((file) => rowOf(found, file, file.cause && adviceFor(found, file, asking)));
  const count = (status: Recovered['status']) => rows.filter((row) => row.status === status).length;
  return {
    rewind_id: rewind?.restore.id ?? null,
    session_id: sessionId,
    project: placeOf(found, project),
    back_to: since,
    code_restored: rewind?.restore.codeRestored ?? null,
    checked_against_disk: disk !== null,
    /** Why git could not open the project's repository. */
    git_problem: disk && repositories.whyUnread(placeOf(found, project)),
    rows,
    /** The command that writes the files. */
    apply: disk
      ? `${asking.command}${rows.some(({ status, certainty }) => status === 'patched' && certainty === 'inexact') ? ' --inexact' : ''} --apply${asking.sourceOptions}`
      : null,
    /** If the project is not where it was, and the user seems to be in it: the command that looks there. */
    with_root: asking.evidentRoot && `${asking.command} --root ${quoted(asking.evidentRoot)}${asking.sourceOptions}`,
    totals: { patched: count('patched'), already_back: count('already-back'), cannot: count('cannot') },
    lost_commits: lostCommits(found),
    /** Folders and globs that were removed. Only the files in them that git or a record knows can be listed. */
    partly_known: partlyKnown(found, planned).map((path) => placeOf(found, path)),
  };
}

function rowOf(found: Case, file: PlannedFile, advice: string | null): Recovered {
  const { cause, rebuilt } = file;
  const path = file.path && placeOf(found, file.path);
  const copy = cause && file.path && !rebuilt ? lastCopyOf(found, file.path) : null;
  return {
    path,
    real_path: path && realLocation(path) !== path ? realLocation(path) : null,
    status: cause ? 'cannot' : rebuilt ? 'patched' : 'already-back',
    cause,
    action: rebuilt && actionOf(rebuilt),
    basis: rebuilt?.basis ?? null,
    certainty: rebuilt && exactnessOf(rebuilt.doubts),
    doubts: rebuilt?.doubts ?? [],
    merged: rebuilt?.isMerged ?? false,
    from_disk: rebuilt?.fromDisk ?? false,
    old_content_at: rebuilt?.seenAt ?? null,
    copied_to: copy && placeOf(found, copy),
    advice,
  };
}

const lastCopyOf = ({ workedOut, history }: Case, path: string) =>
  workedOut.records
    .copiesOf(path)
    .findLast((copy) => !history.changesTo(path).some(({ by, movedTo }) => by === copy.by && movedTo))?.path ?? null;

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
