// What a rewind has left, as far as the journal alone can tell. The warning is made of this.
import type { FileResult } from '../../rewinds/file-result.js';
import { asItHappened } from '../../rewinds/restore.js';
import { judge } from '../../rewinds/verdict.js';
import { Recording } from './history.js';
import type { HookSession } from './session.js';

export interface Left {
  /** The files that the session's own work left. */
  paths: string[];
  /** Those that changed during one of its commands while another session was at work. */
  doubtful: string[];
  /** Those in which the restore wiped out someone else's work. */
  overwritten: string[];
  /** A part of the undone time was not recorded. */
  hasGap: boolean;
  /** False if someone may only have put the files back by hand. */
  isCertain: boolean;
}

/** Files that have been put back since the rewind do not count. Null if the journal does not have the rewind. */
export function stillLeft(session: HookSession, rewindId: string): Left | null {
  const recording = new Recording(session);
  const { journal } = recording;
  const restores = recording.restores();
  const restore = restores.find(({ id }) => id === rewindId);
  const line = journal.rewinds.find((each) => each.rewindId === rewindId);
  if (!restore || !line) return null;
  const history = recording.history(restores);
  const { files } = judge(history, { ...asItHappened(restore), earliest: restore.target });
  const stillShows = ({ path, change }: FileResult) =>
    history.lasting(history.changesTo(path).filter(({ at }) => at >= restore.target.ts)).includes(change);
  const pathsWhere = (test: (file: FileResult) => boolean) =>
    files.flatMap((file) => (test(file) ? (file.path ?? []) : [])).sort();
  return {
    paths: pathsWhere(
      (file) => (file.outcome === 'left-behind' || file.outcome === 'partly-restored') && stillShows(file),
    ),
    doubtful: pathsWhere(
      (file) => file.reason === 'side-by-side' && file.change.by?.kind !== 'job' && stillShows(file),
    ),
    overwritten: pathsWhere(({ outcome }) => outcome === 'overwritten'),
    hasGap: !history.coverage.sawAll(session.state.root, { from: restore.target.ts, to: restore.during.to }),
    isCertain: line.sign !== 'files' || journal.at(journal.placeOf(line.snapshot)).trigger === 'rewind',
  };
}
