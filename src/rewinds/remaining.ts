// What is still left of a rewind today. Its verdict says what it left then, and never changes.
import type { History } from '../history/history.js';
import type { Change } from '../history/types.js';
import type { RecordedRepair } from '../sources/recorder/entries.js';
import type { FileResult } from './file-result.js';
import type { Restore } from './restore.js';

/** Of a verdict's results, those that nobody has put right since. `repairs` are the session's, in order. */
export function remainingOf(
  history: History,
  restore: Restore,
  results: FileResult[],
  repairs: RecordedRepair[],
): FileResult[] {
  const repair = repairs.findLast(({ rewindId }) => rewindId === restore.id);
  const written = new Set(repair?.isUndo ? [] : repair?.files);
  // A repair that kept someone's later lines leaves the file in a state that it never had, so only its word shows it.
  const isRepaired = ({ path, change }: FileResult) =>
    repair !== undefined && change.at < repair.startedAt && (repair.isWhole || written.has(path as string));
  // The undo of a repair brings the work back.
  const isLeftWork = ({ at, by }: Change) =>
    by?.session === restore.session && (at < restore.during.from || by.repairs !== undefined);
  const stillShows = ({ path, change, outcome }: FileResult) =>
    outcome === 'overwritten' ||
    history
      .lasting(history.changesTo(path).filter(({ at }) => at >= restore.earliest.ts))
      .some((each) => each === change || isLeftWork(each));
  return results.filter((result) => result.outcome !== 'restored' && !isRepaired(result) && stillShows(result));
}
