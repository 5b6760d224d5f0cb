// A session's snapshots as one line of changes, each with a time. It knows what changed and when, not who did it.
import { compareText, groupBy, indexAt } from '../../collections.js';
import { isWindowsPath } from '../../model/paths.js';
import {
  type Entry,
  type RecordedRewind,
  type Snapshot,
  sameVersion,
  type Version,
} from '../../sources/recorder/entries.js';

export interface TimedChange {
  /** Absolute. */
  path: string;
  before: Version | null;
  after: Version | null;
  at: string;
  /** False when `at` is only the likeliest time between two snapshots. */
  isDated: boolean;
  /** It lies in a folder that git ignores. */
  isIgnored: boolean;
  /** The place in `snapshots` of the one that saw it. */
  seenIn: number;
}

export const later = (ts: string, ms: number): string => new Date(Date.parse(ts) + ms).toISOString();

export class Timeline {
  /** In order of time. A fork's begin with those of the session that it was forked from. */
  readonly snapshots: Snapshot[];
  /** In the order of their snapshots. */
  readonly changes: TimedChange[];
  /** In order of time, each in its corrected form. */
  readonly rewinds: RecordedRewind[];

  private readonly places: Map<string, number>;
  private readonly byPath: Map<string, TimedChange[]>;
  /** For each snapshot, how many breaks in the chain there are up to it. */
  private readonly breaks: number[] = [];

  constructor(entries: Entry[], sessionId: string) {
    const ordered = entries.toSorted((a, b) => compareText(a.timestamp, b.timestamp) || compareText(a.id, b.id));
    this.snapshots = chainOf(
      ordered.filter((entry) => entry.kind === 'snapshot'),
      sessionId,
    );
    this.places = new Map(this.snapshots.map(({ id }, index) => [id, index]));
    for (const [index, { previous }] of this.snapshots.entries()) {
      const isBroken = previous === null || previous !== this.snapshots[index - 1]?.id;
      this.breaks.push((this.breaks.at(-1) ?? 0) + Number(isBroken));
    }
    this.changes = this.snapshots.flatMap((_, index) => this.changesIn(index));
    this.byPath = groupBy(this.changes, ({ path }) => path);

    const rewinds = ordered
      .filter((entry) => entry.kind === 'rewind')
      .filter(({ snapshot }) => this.places.has(snapshot));
    this.rewinds = [...new Map(rewinds.map((rewind) => [rewind.rewindId, rewind])).values()];
  }

  at(index: number): Snapshot {
    return this.snapshots[index] as Snapshot;
  }

  placeOf(snapshotId: string): number {
    return this.places.get(snapshotId) ?? -1;
  }

  /** The place of the last snapshot that was over by then, or -1. */
  lastBy(ts: string): number {
    return indexAt(this.snapshots, ({ timestamp }) => timestamp, later(ts, 1)) - 1;
  }

  /** The place of the first snapshot that began then or later, or the number of snapshots. */
  firstFrom(ts: string): number {
    return indexAt(this.snapshots, ({ startedAt }) => startedAt, ts);
  }

  /** Whether both snapshots exist and every change from the one to the other is known. */
  isUnbroken(first: number, last: number): boolean {
    return first >= 0 && last < this.snapshots.length && this.breaks[first] === this.breaks[last];
  }

  /** The moment just after the rewind. */
  timeOf(rewind: RecordedRewind): string {
    return this.at(this.placeOf(rewind.snapshot)).startedAt;
  }

  changesTo(path: string): TimedChange[] {
    return this.byPath.get(path) ?? [];
  }

  /** Undefined for a path that never changed, of which the journal says nothing. */
  versionAt(path: string, ts: string): Version | null | undefined {
    const changes = this.changesTo(path);
    const last = changes.findLast(({ at }) => at <= ts);
    return last ? last.after : changes[0]?.before;
  }

  private changesIn(index: number): TimedChange[] {
    const snapshot = this.at(index);
    const previous = this.snapshots[index - 1];
    if (!previous || !this.isUnbroken(index - 1, index)) return [];
    // What a prompt's snapshot finds was there before the prompt. What others find came with the work just done.
    const isBetweenTurns = ['start', 'prompt', 'dialog', 'end'].includes(snapshot.trigger);
    const earliest = later(previous.startedAt, 1);
    const likeliest = isBetweenTurns ? earliest : snapshot.startedAt;
    return snapshot.changes.map(({ path, before, after, at, ignored }) => ({
      path: absolute(snapshot, path),
      before,
      after,
      at: at === undefined ? likeliest : clamp(at, earliest, snapshot.startedAt),
      isDated: at !== undefined,
      isIgnored: ignored === true,
      seenIn: index,
    }));
  }
}

/** Whether the changes to one path, in order, leave it other than they found it. */
export const isNetChange = (changes: TimedChange[]): boolean =>
  !sameVersion(changes[0]?.before ?? null, changes.at(-1)?.after ?? null);

export const absolute = ({ project }: Snapshot, path: string): string =>
  path.startsWith('/') || isWindowsPath(path) ? path : `${project}/${path}`;

export function clamp(ts: string, earliest: string, latest: string): string {
  if (ts > latest) return latest;
  return ts < earliest ? earliest : ts;
}

function chainOf(snapshots: Snapshot[], sessionId: string): Snapshot[] {
  const bySession = groupBy(snapshots, (snapshot) => snapshot.sessionId);
  let chain = bySession.get(sessionId) ?? [];
  bySession.delete(sessionId);
  for (let first = chain[0]; first?.previousSession; first = chain[0]) {
    const parents = bySession.get(first.previousSession) ?? [];
    bySession.delete(first.previousSession);
    const { previous } = first;
    const inherited = parents.slice(0, parents.findIndex(({ id }) => id === previous) + 1);
    if (inherited.length === 0) break;
    chain = inherited.concat(chain);
  }
  return chain;
}
