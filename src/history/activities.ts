// What was running at a time, and what each activity claims to have done.
import { compareText, groupBy, indexAt } from '../collections.js';
import { PathIndex } from '../model/path-index.js';
import { earliest, latest } from '../model/time/bounds.js';
import type { Activity, Does, Span } from './types.js';

export const overlaps = (a: Span, b: Span): boolean => a.from <= b.to && b.from <= a.to;

export const lengthOf = ({ from, to }: Span): number => Date.parse(to) - Date.parse(from);

/** Whether going back to that time undoes the activity. A repair of earlier work is the user's doing, and stays. */
export const isWorkOf = (session: string, since: string, activity: Activity): boolean =>
  activity.session === session && (activity.repairs?.since ?? since) >= since;

export class Activities {
  /** In the order in which the sources told of them. */
  readonly all: Activity[];
  private readonly claims: Map<string, Does[]>;
  private readonly indexes = new Map<Activity, PathIndex<Does>>();
  private byTime: { jobs: Activity[]; others: Activity[]; latestEnds: string[] } | undefined;

  constructor(told: Activity[], claims: Does[]) {
    const byId = new Map<string, Activity>();
    for (const activity of told) byId.set(activity.id, joined(byId.get(activity.id), activity));
    this.all = [...byId.values()];
    this.claims = groupBy(claims, ({ by }) => by);
  }

  claimsOf({ id }: Activity): Does[] {
    return this.claims.get(id) ?? [];
  }

  /** Its claims on the path, on one of its folders, or on a glob that matches it, in order. */
  claimsOn(activity: Activity, path: string): Does[] {
    const index = this.indexes.get(activity) ?? new PathIndex(this.claimsOf(activity), ({ claim }) => claim);
    this.indexes.set(activity, index);
    return index.covering(path);
  }

  /** Jobs first, and then the others in the order in which they began. */
  runningIn(span: Span): Activity[] {
    this.byTime ??= this.sortByTime();
    const { jobs, others, latestEnds } = this.byTime;
    const running = jobs.filter(({ during }) => overlaps(during, span));
    for (let index = indexAt(latestEnds, (end) => end, span.from); index < others.length; index++) {
      const activity = others[index] as Activity;
      if (activity.during.from > span.to) break;
      if (activity.during.to >= span.from) running.push(activity);
    }
    return running;
  }

  /** A job may never end, so jobs are kept apart. `latestEnds[n]` is when the first n + 1 others had all ended. */
  private sortByTime() {
    const others = this.all.filter(({ kind }) => kind !== 'job');
    others.sort((a, b) => compareText(a.during.from, b.during.from));
    const latestEnds: string[] = [];
    for (const { during } of others) latestEnds.push(latest(latestEnds.at(-1) ?? '', during.to));
    return { jobs: this.all.filter(({ kind }) => kind === 'job'), others, latestEnds };
  }
}

/** Each source errs towards a longer time, so the activity ran when both say that it did. The first to have read it knows more. */
function joined(first: Activity | undefined, second: Activity): Activity {
  if (!first) return second;
  const [from, to] = [latest(first.during.from, second.during.from), earliest(first.during.to, second.during.to)];
  const known = first.isUnread && !second.isUnread ? second : first;
  return { ...known, during: from <= to ? { from, to } : first.during, hasOwnSnapshot: second.hasOwnSnapshot };
}
