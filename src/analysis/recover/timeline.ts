// What one file held at each moment. Content that is known at one moment is carried to the moments around it, and is
// dropped where any clue contradicts it.
import { type Clue, type FileChange, type FileEvent, isChange } from './events.js';
import { merge } from './merge.js';
import {
  ALL_DOUBTS,
  type Content,
  type Doubt,
  END_DOUBTS,
  isSame,
  TEXT_DOUBTS,
  textOf,
  type Version,
  weightOf,
  withDoubts,
  withoutDoubts,
} from './version.js';
import { reachesOtherWork } from './words.js';

/** An observation is one moment, and a change is two. */
interface Moment {
  at: string;
  clues: Clue[];
}

/** What lies between two moments: a change, or a stretch of time in which none is recorded. */
type Link = { change: FileChange } | { doubt: Doubt | null };

interface TimelineInput {
  /** In order of time. */
  events: FileEvent[];
  /** Why the file may have changed between two events, if it may have. */
  doubtBetween(earlier: FileEvent, later: FileEvent): Doubt | null;
  /** Versions from no particular time, which count only where a clue confirms them. */
  spares(): Version[];
}

const MOST_CANDIDATES = 6;
const MOST_MOMENTS_CHECKED = 50;
/**
 * Adding to an empty file and making a new one give the same result. And a version that was `written-since` was taken
 * from today's file, perhaps by way of a move's source, so that file cannot confirm it.
 */
const NEVER_SETTLED_AHEAD: Doubt[] = ['looks-new', 'written-since'];

export class Timeline {
  readonly events: FileEvent[];
  readonly changes: FileChange[];
  private readonly moments: Moment[] = [];
  /** `links[n]` leads from moment n to the next. */
  private readonly links: Link[] = [];
  private readonly firstMoment = new Map<FileEvent, number>();
  private readonly past = new Sweep((index, carried) => this.step(index, carried, 'forward'));
  private readonly future = new Sweep((count, carried) => this.step(this.fromEnd(count), carried, 'backward'));
  private readonly resolved = new Map<number, Version | null>();

  constructor(private readonly input: TimelineInput) {
    this.events = input.events;
    this.changes = input.events.filter(isChange);
    for (const [index, event] of input.events.entries()) {
      const previous = input.events[index - 1];
      if (previous) this.links.push({ doubt: input.doubtBetween(previous, event) });
      this.firstMoment.set(event, this.moments.length);
      if (event.type === 'observation') {
        this.moments.push(event);
      } else {
        this.moments.push({ at: event.start, clues: event.before }, { at: event.at, clues: event.after });
        this.links.push({ change: event });
      }
    }
  }

  /** The best version just before the event, or null if there is none. */
  before(event: FileEvent): Version | null {
    return this.resolve(this.indexOf(event));
  }

  after(change: FileChange): Version | null {
    return this.resolve(this.indexOf(change) + 1);
  }

  latest(): Version | null {
    return this.resolve(this.moments.length - 1);
  }

  /** For the timeline of a file that this one was copied to. It looks only back, so the two cannot wait on each other. */
  knownBefore(event: FileEvent | undefined): Version[] {
    return event ? this.past.at(this.indexOf(event)) : [];
  }

  /** Likewise, for the timeline of the file that this one was copied from. */
  knownAfter(change: FileChange | undefined): Version[] {
    return change ? this.future.at(this.fromEnd(this.indexOf(change) + 1)) : [];
  }

  /** Whether something unrecorded may have changed the file between the two. */
  hasDoubtBetween(earlier: FileChange, later: FileChange): boolean {
    return this.links.slice(this.indexOf(earlier), this.indexOf(later)).some((link) => 'doubt' in link && link.doubt);
  }

  /** Whether the file was executable just before the event; null if that is not known. */
  wasExecutableBefore(event: FileEvent): boolean | null {
    const onArrival = isChange(event) ? event.wasExecutableOnArrival?.() : null;
    return onArrival ?? this.modeSeenFrom(this.indexOf(event)) ?? this.modeLeftAt(this.indexOf(event));
  }

  /** From the first clue after the change that gives a mode. */
  isExecutableAfter(change: FileChange | undefined): boolean | null {
    return change ? this.modeSeenFrom(this.indexOf(change) + 1) : null;
  }

  private indexOf(event: FileEvent): number {
    return this.firstMoment.get(event) as number;
  }

  private fromEnd(index: number): number {
    return this.moments.length - 1 - index;
  }

  private modeAt(index: number): boolean | undefined {
    return this.moments[index]?.clues.findLast((clue) => clue.executable !== undefined)?.executable;
  }

  private modeSeenFrom(start: number): boolean | null {
    for (let index = start; index < this.moments.length; index++) {
      const mode = this.modeAt(index);
      if (mode !== undefined) return mode;
      const link = this.links[index];
      if (link && 'change' in link && !link.change.keepsMode) break;
    }
    return null;
  }

  private modeLeftAt(start: number): boolean | null {
    for (let index = start; index >= 0; index--) {
      const mode = this.modeAt(index);
      if (mode !== undefined) return mode;
      const link = this.links[index - 1];
      if (!link || !('change' in link)) continue;
      if (!link.change.keepsMode) break;
      // A write that makes a file does not make it executable.
      const found = this.before(link.change);
      if (found?.content.exists === false && !found.doubts.includes('looks-new')) return false;
    }
    return null;
  }

  /** The candidates at a moment: its own, and those carried from its neighbour that fit its clues. */
  private step(index: number, neighbours: Version[], direction: 'forward' | 'backward'): Version[] {
    const { clues } = this.moments[index] as Moment;
    const from = direction === 'forward' ? index - 1 : index + 1;
    const link = this.links[Math.min(from, index)];
    const carried = link ? neighbours.flatMap((each) => this.carry(each, link, direction, from)) : [];
    const own = clues.flatMap((clue) => clue.offers?.() ?? []);
    const fitting = [
      ...own.flatMap((each) => (each.doubts.length === 0 ? each : (checkedBy(clues, each) ?? []))),
      ...carried.flatMap((each) => checkedBy(clues, each) ?? []),
    ];
    return bestFirst(distinct(fitting)).slice(0, MOST_CANDIDATES);
  }

  private carry(known: Version, link: Link, direction: 'forward' | 'backward', from: number): Version[] {
    if ('doubt' in link) {
      const seenAt = direction === 'forward' ? (known.seenAt ?? this.moments[from]?.at) : undefined;
      return [{ ...(link.doubt ? withDoubts(known, link.doubt) : known), seenAt }];
    }
    // Whether or not a mode was set, the content stays.
    const isSure = link.change.sureness !== 'maybe' || link.change.manner === 'mode';
    if (!isSure && direction === 'backward') return [withDoubts(known, 'may-have-changed')];
    // Going forward, the content is still mostly that of the source from which it started.
    const source = direction === 'forward' ? { basis: known.basis, seenAt: known.seenAt } : {};
    const results = (link.change[direction]?.(known.content) ?? []).map((result) => ({
      ...withDoubts(result, ...known.doubts),
      ...source,
    }));
    if (isSure) return results;
    const makesNoDifference = results.length > 0 && results.every(({ content }) => isSame(content, known.content));
    return makesNoDifference ? [known] : [known, ...results].map((each) => withDoubts(each, 'may-have-changed'));
  }

  private resolve(index: number): Version | null {
    if (!this.resolved.has(index)) this.resolved.set(index, this.choose(index));
    return this.resolved.get(index) as Version | null;
  }

  private choose(index: number): Version | null {
    const { clues } = this.moments[index] as Moment;
    const [surest] = this.past.at(index);
    if (surest?.doubts.length === 0) return surest;

    const spares = this.sparesAt(index).flatMap((spare) => checkedBy(clues, spare) ?? []);
    const fromPast = distinct([...this.past.at(index), ...spares]);
    const fromFuture = this.future.at(this.fromEnd(index));
    const own = clues.flatMap((clue) => clue.offers?.() ?? []);
    const isOwn = (known: Version) => own.some((each) => isSame(each.content, known.content));
    const candidates = [
      ...fromPast.flatMap((known) => this.checkedAhead(known, index) ?? []),
      // What the moment itself offers is in both lists, and must not come back after failing the checks ahead.
      ...fromFuture.flatMap((known) => (isOwn(known) ? (this.checkedAhead(known, index) ?? []) : known)),
    ];
    return bestFirst(distinct(candidates)).find((known) => !known.doubts.includes('unconfirmed')) ?? null;
  }

  /** A change such as `dos2unix` leaves the text as it was, so the version from before it cannot vouch for line ends. */
  private sparesAt(index: number): Version[] {
    const last = this.links.findLastIndex(
      (link, place) => place < index && 'change' in link && link.change.sureness !== 'maybe',
    );
    const outdated = last < 0 ? [] : this.past.at(last);
    const isOutdated = (spare: Version) => outdated.some(({ content }) => isSame(content, spare.content));
    return this.input.spares().map((spare) => (isOutdated(spare) ? withDoubts(spare, ...END_DOUBTS) : spare));
  }

  /** Follows a version through what came after. Null if that contradicts it; else with the doubts that remain. */
  private checkedAhead(candidate: Version, start: number, mayRepair = true): Version | null {
    let known = candidate;
    let contents = [known.content];
    let settleable: Doubt[] = ALL_DOUBTS.filter((doubt) => !NEVER_SETTLED_AHEAD.includes(doubt));
    let wasReplayed = false;
    /** Nothing unrecorded can have happened since the start, so a clue that does not fit is a contradiction. */
    let isUnbroken = true;
    const end = Math.min(this.moments.length, start + MOST_MOMENTS_CHECKED);
    for (let index = start + 1; index < end && known.doubts.length > 0; index++) {
      const link = this.links[index - 1] as Link;
      // What git puts back confirms nothing about what it replaced.
      if ('change' in link && link.change.manner === 'discard') break;
      if ('change' in link && link.change.sureness !== 'maybe') {
        const { forward, replacesAll, reveals = [] } = link.change;
        if (replacesAll) break;
        contents = contents.flatMap((content) => forward?.(content) ?? []).map((result) => result.content);
        if (contents.length === 0 || contents.length > MOST_CANDIDATES) break;
        settleable = settleable.filter((doubt) => !END_DOUBTS.includes(doubt) || reveals.includes(doubt));
        wasReplayed = true;
      } else if ('change' in link || link.doubt) {
        isUnbroken = false;
      }
      if (known.doubts.includes('unconfirmed') && (wasReplayed || !isUnbroken)) break;

      for (const clue of (this.moments[index] as Moment).clues) {
        const fitting = contents.filter((content) => clue.fits?.(content) ?? true);
        if (fitting.length === 0) {
          if (!isUnbroken) return known;
          const repaired = wasReplayed && mayRepair ? withOtherWork(known, contents, clue) : null;
          return repaired && this.checkedAhead(repaired, start, false);
        }
        contents = fitting;
        const settled = known.doubts.filter((doubt) => clue.settles?.includes(doubt) && settleable.includes(doubt));
        known = withoutDoubts(known, settled);
        // Different texts can give one result, so a replay that matches is short of proof.
        if (wasReplayed && settled.some((doubt) => TEXT_DOUBTS.includes(doubt)))
          known = withDoubts(known, 'worked-out');
      }
    }
    return known;
  }
}

/** Works out a value for each index from the one before, as far as it is asked for. */
class Sweep {
  private readonly done: Version[][] = [];
  private isWorking = false;

  constructor(private readonly next: (index: number, previous: Version[]) => Version[]) {}

  at(index: number): Version[] {
    // When two files are copied to each other in one call, each asks the other.
    if (!this.isWorking) {
      this.isWorking = true;
      while (this.done.length <= index) this.done.push(this.next(this.done.length, this.done.at(-1) ?? []));
      this.isWorking = false;
    }
    return this.done[index] ?? [];
  }
}

function checkedBy(clues: Clue[], candidate: Version): Version | null {
  if (!clues.every((clue) => clue.fits?.(candidate.content) ?? true)) return null;
  return withoutDoubts(
    candidate,
    clues.flatMap((clue) => clue.settles ?? []),
  );
}

const bestFirst = (versions: Version[]) => versions.toSorted((a, b) => weightOf(a.doubts) - weightOf(b.doubts));

/** Versions with the same content become one, which is as sure as the surer of them on each point. */
function distinct(versions: Version[]): Version[] {
  const textDoubts = (known: Version) => withoutDoubts(known, END_DOUBTS).doubts;
  const result: Version[] = [];
  for (const known of versions) {
    const index = result.findIndex((other) => isSame(other.content, known.content));
    const twin = result[index];
    if (!twin) {
      result.push(known);
      continue;
    }
    const endDoubts = END_DOUBTS.filter((doubt) => twin.doubts.includes(doubt) && known.doubts.includes(doubt));
    const surerText = weightOf(textDoubts(known)) < weightOf(textDoubts(twin)) ? known : twin;
    const source = weightOf(known.doubts) < weightOf(twin.doubts) ? known : twin;
    result[index] = { ...source, doubts: [...textDoubts(surerText), ...endDoubts] };
  }
  return result;
}

/**
 * A replay of the changes on `known` gave `replayed`, but the file really held something else. If the two differ only
 * in places that the changes left alone, that is other work, such as uncommitted lines, and it was there before too.
 */
function withOtherWork(known: Version, [replayed, ...others]: Content[], clue: Clue): Version | null {
  const real = clue.offers?.().find((offer) => offer.doubts.length === 0)?.content;
  if (!real || !replayed || others.length > 0 || isSame(replayed, known.content)) return null;
  const [knownText, replayedText, realText] = [textOf(known.content), textOf(replayed), textOf(real)];
  if (knownText === null || replayedText === null || realText === null) return null;
  if (reachesOtherWork(knownText, replayedText, realText)) return null;
  const content = merge(real, replayed, known.content);
  return content && withDoubts({ ...known, content }, 'worked-out');
}
