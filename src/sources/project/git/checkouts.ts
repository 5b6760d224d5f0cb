// Which commit was checked out from some time on, and what each file held in it.
import type { RefMove } from './reflog.js';
import type { GitEntry, Repository, TreeChanges } from './repository.js';

export interface Checkout extends RefMove {
  changes: TreeChanges;
}

/** The reflog drops the fraction of a second, so a move came up to this long after its time. */
export const REFLOG_PRECISION_MS = 1000;
const MOST_LATER_MOVES = 200;

export class Checkouts {
  /** The files at the start. Null if there was no commit yet, or it is gone. */
  readonly start: Map<string, GitEntry> | null;
  /** The reflog does not reach back to the start, so the commit was chosen by its date. */
  readonly isStartGuessed: boolean;
  /** Each move of HEAD since, oldest first. */
  readonly moves: Checkout[];
  private readonly movesByPath = new Map<string, Checkout[]>();

  /** Times are in milliseconds. Only some of the moves after `until` are read. */
  constructor(repository: Repository, all: RefMove[], since: number, until: number) {
    const countBy = (time: number) => all.findLastIndex((move) => move.time + REFLOG_PRECISION_MS <= time) + 1;
    const earlier = all[countBy(since) - 1];
    const startCommit = earlier?.to ?? repository.commitMadeBy(since);
    this.isStartGuessed = !earlier;
    this.start = startCommit ? repository.tree(startCommit) : null;

    const moves = all.slice(countBy(since), countBy(until) + MOST_LATER_MOVES);
    const pairs = moves.map(({ to }, index) => ({ from: moves[index - 1]?.to ?? startCommit ?? to, to }));
    const differences = repository.differences(pairs);
    if (!this.start && moves[0]) differences[0] = repository.tree(moves[0].to) ?? new Map();
    this.moves = moves.map((move, index) => ({ ...move, changes: differences[index] as TreeChanges }));
    for (const move of this.moves) {
      for (const path of move.changes.keys()) {
        const ofPath = this.movesByPath.get(path) ?? [];
        ofPath.push(move);
        this.movesByPath.set(path, ofPath);
      }
    }
  }

  /** The moves in which the file's entry changed. */
  movesOf(path: string): Checkout[] {
    return this.movesByPath.get(path) ?? [];
  }

  /** Every path that was in any of the commits. */
  paths(): Set<string> {
    return new Set([...(this.start?.keys() ?? []), ...this.movesByPath.keys()]);
  }

  /** The file's entry once the moves for which `hasHappened` holds were made; null if that commit lacks the file. */
  entry(path: string, hasHappened: (move: Checkout) => boolean): GitEntry | null {
    const last = this.movesOf(path).findLast(hasHappened);
    return (last ? last.changes.get(path) : this.start?.get(path)) ?? null;
  }
}
