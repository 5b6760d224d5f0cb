// What a rewind has left, as far as the journal alone can tell. The hook's warning is made of this.
import { END_OF_TIME } from '../../model/time/bounds.js';
import { sameVersion } from '../../sources/recorder/entries.js';
import { type AuthoredChange, withAuthors } from './authors.js';
import { recordedRuns, turnEndRuns } from './journal-runs.js';
import { isOwnWork, leftovers } from './leftovers.js';
import { HOOK_LIMIT_MS } from './recorded-times.js';
import { later, type Timeline } from './timeline.js';

export interface Left {
  /** The files that the session's own work left. */
  paths: string[];
  /** Those that changed during one of its commands while another session was at work. */
  doubtful: string[];
  /** A part of the undone time was not recorded. */
  hasGap: boolean;
  /** False if someone may only have put the files back by hand. */
  isCertain: boolean;
}

/** Files that have been put back since the rewind do not count. Null if the journal does not have the rewind. */
export function stillLeft(timeline: Timeline, rewindId: string, project: string): Left | null {
  const rewind = timeline.rewinds.find((each) => each.rewindId === rewindId);
  if (!rewind) return null;
  const place = timeline.placeOf(rewind.snapshot);
  const changes = withAuthors(timeline, [...recordedRuns(timeline), ...turnEndRuns(timeline)], timeline.rewinds);
  const [since, until] = [rewind.target.ts, timeline.timeOf(rewind)];
  const left = [...leftovers(changes, project, { since, promptsUntil: until, until })].filter(
    ([path, [first]]) => !sameVersion(first?.before ?? null, timeline.versionAt(path, END_OF_TIME) ?? null),
  );
  const pathsWhere = (test: (onPath: AuthoredChange[]) => boolean) =>
    left.flatMap(([path, onPath]) => (test(onPath) ? path : [])).sort();
  const mayBeOwn = ({ by, run }: AuthoredChange) => by === 'unsure' && run?.kind !== 'background';
  return {
    paths: pathsWhere((onPath) => onPath.some(isOwnWork)),
    doubtful: pathsWhere((onPath) => !onPath.some(isOwnWork) && onPath.some(mayBeOwn)),
    hasGap: !timeline.isUnbroken(placeOfPrompt(timeline, since), place),
    isCertain: rewind.sign !== 'files' || timeline.at(place).trigger === 'rewind',
  };
}

/** The snapshot that was taken for the prompt, or failing that the last one before it. */
function placeOfPrompt(timeline: Timeline, ts: string): number {
  const own = timeline.snapshots.findIndex(
    ({ trigger, startedAt }) => trigger === 'prompt' && startedAt >= ts && startedAt <= later(ts, HOOK_LIMIT_MS),
  );
  return own >= 0 ? own : timeline.lastBy(ts);
}
