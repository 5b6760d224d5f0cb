// The times in which the recorder missed nothing, and the places that it saw then.
import { posix } from 'node:path';
import type { Complete } from '../../history/types.js';
import { foldersAbove, isWithin } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import { earliest, latest } from '../../model/time/bounds.js';
import type { SkipReason, Snapshot, WatchedPlace } from '../../sources/recorder/entries.js';
import { absolute, type Journal } from './journal.js';

/** For each stretch of time with no gap, one for the project and one for each place that a call had watched. */
export function recordedStretches(journal: Journal): Complete[] {
  const skipped = new Skipped(journal.snapshots);
  const covers = projectCover(journal.snapshots, skipped);
  const [stretches, watches]: [Complete[], Complete[]] = [[], []];
  let open: { path: string; complete: Complete }[] = [];
  const end = (ended: typeof open, to: string) => {
    for (const { complete } of ended) watches.push({ ...complete, during: { ...complete.during, to } });
    open = open.filter((each) => !ended.includes(each));
  };

  for (const [place, { id, watched = [], unwatched }] of journal.snapshots.entries()) {
    const [last, at] = [stretches.at(-1), journal.timeOf(place)];
    const statement = { says: 'complete', source: 'snapshots', record: id } as const;
    if (last && journal.before(place)) {
      if (unwatched)
        end(
          open.filter(({ path }) => unwatched.includes(path)),
          last.during.to,
        );
      last.during.to = at;
    } else {
      end(open, last?.during.to ?? at);
      stretches.push({ ...statement, during: { from: at, to: at }, covers });
    }
    for (const watch of watched) {
      const from = earliest(latest(watch.since, stretches.at(-1)?.during.from ?? at), at);
      open.push({
        path: watch.path,
        complete: { ...statement, during: { from, to: at }, covers: watchCover(watch, skipped) },
      });
    }
  }
  end(open, stretches.at(-1)?.during.to ?? '');
  return [...watches, ...stretches];
}

/** What the session's snapshots have left out. A large file is still watched, though its content may be missing. */
class Skipped {
  private readonly reasons = new Map<string, SkipReason>();

  constructor(snapshots: Snapshot[]) {
    for (const snapshot of snapshots) {
      for (const { path, reason } of snapshot.skipped ?? [])
        if (reason !== 'large-file') this.reasons.set(absolute(snapshot, path), reason);
    }
  }

  reasonFor(path: string): SkipReason | undefined {
    return posix.basename(path) === '.git' ? 'dependencies' : this.reasons.get(path);
  }

  /** Dependencies are nobody's work, so they do not count here. */
  under(pattern: string, reasons: SkipReason[]): string[] {
    const matches = matcherOf(pattern);
    return [...this.reasons].flatMap(([path, reason]) => (reasons.includes(reason) && matches(path) ? path : []));
  }
}

/** The path and its folders, from the inside out, as far as they lie below `top`. */
const stepsBelow = (top: string, path: string) =>
  [path, ...foldersAbove(path)].filter(({ length }) => length > top.length);

/** A glob or a folder counts by where it lies. */
function projectCover(snapshots: Snapshot[], skipped: Skipped): Complete['covers'] {
  const project = snapshots.at(-1)?.project ?? '';
  const singles = new Set(snapshots.flatMap((each) => each.alsoWatched?.map((path) => absolute(each, path)) ?? []));
  return (path, isWhole) => {
    if (singles.has(path)) return true;
    if (!isWithin(project, path)) return false;
    if (isWhole && skipped.under(path, ['large-ignored-folder', 'unreadable', 'link']).length > 0) return false;
    return stepsBelow(project, path).every((each) => (skipped.reasonFor(each) ?? 'store-full') === 'store-full');
  };
}

function watchCover({ path: pattern, starts }: WatchedPlace, skipped: Skipped): Complete['covers'] {
  const [matches, base] = [matcherOf(pattern), baseOf(pattern)];
  const isEntered = (folder: string) => starts.includes(folder) && skipped.reasonFor(folder) === 'large-ignored-folder';
  const hasFailed = (path: string) => ['unreadable', 'store-full'].includes(skipped.reasonFor(path) ?? '');
  return (path, isWhole) => {
    if (!matches(path) || hasFailed(base)) return false;
    if (isWhole && !skipped.under(path, ['large-ignored-folder', 'unreadable', 'store-full']).every(isEntered))
      return false;
    return stepsBelow(base, path).every((each) => isEntered(each) || (skipped.reasonFor(each) ?? 'link') === 'link');
  };
}
