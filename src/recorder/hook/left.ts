// What a rewind has left, as far as the journal alone can tell. The warning is made of this.
import type { FileResult } from '../../rewinds/file-result.js';
import { remainingOf } from '../../rewinds/remaining.js';
import { asItHappened } from '../../rewinds/restore.js';
import { judge } from '../../rewinds/verdict.js';
import { Recording } from './history.js';
import type { HookSession } from './session.js';

export interface Left {
  project: string;
  /** The files that the session's own work left. */
  paths: string[];
  /** Those that changed during one of its commands while another session was at work. */
  doubtful: string[];
  /** Those in which the restore wiped out someone else's work. */
  overwritten: string[];
  /** Those that ccsleuth has restored since. Null if it has not tried. */
  putBack: string[] | null;
  /** A part of the undone time was not recorded. */
  hasGap: boolean;
  /** False if someone may only have put the files back by hand. */
  isCertain: boolean;
}

/** Files that have been put back since the rewind do not count. Null if the journal does not have the rewind. */
export function stillLeft(session: HookSession, rewindId: string): Left | null {
  const recording = new Recording(session);
  const { journal, project } = recording;
  const past = recording.pastRewind(rewindId);
  const line = journal.rewinds.find((each) => each.rewindId === rewindId);
  if (!past || !line) return null;
  const { history, restore } = past;
  const { files } = judge(history, { ...asItHappened(restore), earliest: restore.target });
  const remaining = remainingOf(history, restore, files, journal.repairs);
  const pathsWhere = (test: (file: FileResult) => boolean) =>
    remaining.flatMap((file) => (test(file) ? (file.path ?? []) : [])).sort();
  const repair = journal.repairs.findLast((each) => each.rewindId === rewindId);
  return {
    project,
    paths: pathsWhere(({ outcome }) => outcome === 'left-behind' || outcome === 'partly-restored'),
    doubtful: pathsWhere(({ reason, change }) => reason === 'side-by-side' && change.by?.kind !== 'job'),
    overwritten: pathsWhere(({ outcome }) => outcome === 'overwritten'),
    putBack: repair && !repair.isUndo ? repair.files : null,
    hasGap: !history.coverage.sawAll(project, { from: restore.target.ts, to: restore.during.to }),
    isCertain: line.sign !== 'files' || journal.at(journal.placeOf(line.snapshot)).trigger === 'rewind',
  };
}
