// Works out what a file held at any moment, from records that each show only a part of that.
//
// The method is constraint propagation. Every moment has a few candidate contents. They are carried forwards and
// backwards across the changes between the moments, and a candidate is dropped where a clue rules it out. One that is
// left keeps a doubt for each assumption that it rests on, until a clue ends that doubt.
//
// Say that `sed -i s/80/443/ app.ini` is to be taken back, and that no record shows the file before it.
//   1. Git suggests `port=80`, with the doubt that the file may have held uncommitted work.
//   2. That is carried forwards to just before the command (propagate.ts).
//   3. The command is replayed on it, which gives `port=443`. The file on disk holds just that, so there was no
//      uncommitted work, and the doubt is ended (confirm.ts).
// Had the file held `port=443` and one more line, that line would be someone's work, and would be kept.
import { isSame } from '../../model/content.js';
import { type Doubt, END_DOUBTS } from '../text/doubts.js';
import { type Version, withDoubts } from '../text/version.js';
import { bestFirst, checkedBy, suggestedBy } from './candidates.js';
import { confirmed } from './confirm.js';
import { type FileEvent, isStep, type Moment, type Step } from './events.js';
import { modeLeftAt, modeSeenFrom } from './modes.js';
import { Propagation } from './propagate.js';

interface Puzzle {
  /** In order of time. */
  events: FileEvent[];
  /** Why the file may have changed between two events, if it may have. */
  doubtBetween(earlier: FileEvent, later: FileEvent): Doubt | null;
  /** Versions from no particular time, which count only where a clue confirms them. */
  otherVersions(): Version[];
}

export class Solver {
  readonly events: FileEvent[];
  readonly steps: Step[];
  private readonly moments: Moment[] = [];
  private readonly firstMoments = new Map<FileEvent, number>();
  private readonly fromPast = new Propagation(this.moments, 'forward');
  private readonly fromFuture = new Propagation(this.moments, 'backward');
  private readonly solved = new Map<number, Version | null>();

  constructor(private readonly puzzle: Puzzle) {
    this.events = puzzle.events;
    this.steps = puzzle.events.filter(isStep);
    for (const [index, event] of puzzle.events.entries()) {
      const following = puzzle.events[index + 1];
      const next = { doubt: following ? puzzle.doubtBetween(event, following) : null };
      this.firstMoments.set(event, this.moments.length);
      if (isStep(event)) this.moments.push({ at: event.start, clues: event.before, next: { step: event } });
      this.moments.push({ at: event.at, clues: isStep(event) ? event.after : event.clues, next });
    }
  }

  /** The best version just before the event, or null if there is none. */
  before(event: FileEvent): Version | null {
    return this.solve(this.indexOf(event));
  }

  after(step: Step): Version | null {
    return this.solve(this.indexOf(step) + 1);
  }

  /** For a file that this one was copied to. It looks only back, so that the two cannot wait on each other. */
  knownBefore(event: FileEvent | undefined): Version[] {
    return event ? this.fromPast.candidatesAt(this.indexOf(event)) : [];
  }

  /** Likewise, for the file that this one was copied from. */
  knownAfter(step: Step | undefined): Version[] {
    return step ? this.fromFuture.candidatesAt(this.indexOf(step) + 1) : [];
  }

  /** Whether something unrecorded may have changed the file between the two. */
  hasDoubtBetween(earlier: Step, later: Step): boolean {
    return this.moments
      .slice(this.indexOf(earlier), this.indexOf(later))
      .some(({ next }) => 'doubt' in next && next.doubt);
  }

  /** Null if that is not known. */
  wasExecutableBefore(event: FileEvent): boolean | null {
    const index = this.indexOf(event);
    const onArrival = isStep(event) ? event.wasExecutableOnArrival?.() : null;
    return (
      onArrival ?? modeSeenFrom(this.moments, index) ?? modeLeftAt(this.moments, index, (step) => this.before(step))
    );
  }

  isExecutableAfter(step: Step | undefined): boolean | null {
    return step ? modeSeenFrom(this.moments, this.indexOf(step) + 1) : null;
  }

  private indexOf(event: FileEvent): number {
    return this.firstMoments.get(event) as number;
  }

  private solve(index: number): Version | null {
    if (!this.solved.has(index)) this.solved.set(index, this.choose(index));
    return this.solved.get(index) as Version | null;
  }

  private choose(index: number): Version | null {
    const { clues } = this.moments[index] as Moment;
    const carried = this.fromPast.candidatesAt(index);
    if (carried[0]?.doubts.length === 0) return carried[0];

    const check = (known: Version) => confirmed(known, this.moments, index) ?? [];
    const others = this.otherVersionsAt(index).flatMap((other) => checkedBy(clues, other) ?? []);
    const own = suggestedBy(clues);
    const isOwn = (known: Version) => own.some((each) => isSame(each.content, known.content));
    const candidates = [
      ...bestFirst([...carried, ...others]).flatMap(check),
      // What the moment itself suggests is in both lists, and must not come back after failing the check.
      ...this.fromFuture.candidatesAt(index).flatMap((known) => (isOwn(known) ? check(known) : known)),
    ];
    return bestFirst(candidates).find((known) => !known.doubts.includes('unconfirmed')) ?? null;
  }

  /** A change such as `dos2unix` leaves the text as it was, so the version from before it cannot vouch for line ends. */
  private otherVersionsAt(index: number): Version[] {
    let last = index - 1;
    const isSureStep = ({ next }: Moment) => 'step' in next && next.step.isSure;
    while (last >= 0 && !isSureStep(this.moments[last] as Moment)) last--;
    const outdated = last < 0 ? [] : this.fromPast.candidatesAt(last);
    const isOutdated = (other: Version) => outdated.some(({ content }) => isSame(content, other.content));
    return this.puzzle.otherVersions().map((other) => (isOutdated(other) ? withDoubts(other, ...END_DOUBTS) : other));
  }
}
