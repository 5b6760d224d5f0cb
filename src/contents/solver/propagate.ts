// Carries candidates from each moment to the next, or to the one before, and drops those that a clue rules out.
import { isSame } from '../../model/content.js';
import { type Version, withDoubts } from '../text/version.js';
import { bestFirst, checkedBy, MOST_CANDIDATES, suggestedBy } from './candidates.js';
import type { Moment } from './events.js';

type Direction = 'forward' | 'backward';

export class Propagation {
  /** The candidates of the moments that have been reached, in the order in which that was. */
  private readonly reached: Version[][] = [];
  private isWorking = false;

  constructor(
    private readonly moments: Moment[],
    private readonly direction: Direction,
  ) {}

  /** Goes only as far as it is asked to. */
  candidatesAt(index: number): Version[] {
    const wanted = this.inOrder(index);
    // When two files are copied to each other in one call, each asks the other.
    if (!this.isWorking) {
      this.isWorking = true;
      while (this.reached.length <= wanted) this.reached.push(this.reach(this.inOrder(this.reached.length)));
      this.isWorking = false;
    }
    return this.reached[wanted] ?? [];
  }

  private inOrder(index: number): number {
    return this.direction === 'forward' ? index : this.moments.length - 1 - index;
  }

  private reach(index: number): Version[] {
    const { clues } = this.moments[index] as Moment;
    const earlier = this.moments[this.direction === 'forward' ? index - 1 : index] as Moment;
    const carried = (this.reached.at(-1) ?? []).flatMap((each) => carry(each, earlier, this.direction));
    // A record of the very bytes stands even if another clue disagrees with it.
    const own = suggestedBy(clues).flatMap((each) =>
      each.doubts.length === 0 ? each : (checkedBy(clues, each) ?? []),
    );
    return bestFirst([...own, ...carried.flatMap((each) => checkedBy(clues, each) ?? [])]).slice(0, MOST_CANDIDATES);
  }
}

/** Across what lies between a moment and the next. */
function carry(known: Version, { at, next }: Moment, direction: Direction): Version[] {
  if ('doubt' in next) {
    const seenAt = direction === 'forward' ? (known.seenAt ?? at) : undefined;
    return [{ ...(next.doubt ? withDoubts(known, next.doubt) : known), seenAt }];
  }
  // Whether or not a mode was set, the content stays.
  const isSure = next.step.isSure || next.step.sort === 'mode';
  if (!isSure && direction === 'backward') return [withDoubts(known, 'may-have-changed')];
  // Going forward, the content is still mostly that of the source from which it started.
  const source = direction === 'forward' ? { basis: known.basis, seenAt: known.seenAt } : {};
  const results = (next.step[direction]?.(known.content) ?? []).map((result) => ({
    ...withDoubts(result, ...known.doubts),
    ...source,
  }));
  if (isSure) return results;
  const makesNoDifference = results.length > 0 && results.every(({ content }) => isSame(content, known.content));
  return makesNoDifference ? [known] : [known, ...results].map((each) => withDoubts(each, 'may-have-changed'));
}
