// The places beyond the project's scan that a session's calls have named. Once watched, they are part of each snapshot.
import { lstatSync, type Stats } from 'node:fs';
import { attempt } from '../../attempt.js';
import { isWithin, wholePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import type { SkippedPath, Snapshot } from '../../sources/recorder/entries.js';
import { type Manifest, storedName, type Watch } from '../../sources/recorder/manifest.js';
import { KEPT_WATCH_COST } from './limits.js';
import { type Landmarks, walk } from './walk.js';

/** Even a watch on one file takes a few calls to the file system. */
const LEAST_COST = 5;
/** File times lag the clock, and some file systems keep them only to two seconds. */
const slackOf = (time: number) => (time % 1000 === 0 ? 2000 : 20);

export interface WatchOrders {
  added: Watch[];
  /** Between prompts, the watches that would slow every later snapshot are given up. */
  mayDrop: boolean;
}

export class Watches {
  readonly all: Watch[] = [];
  /** What is there now, by stored name. */
  readonly files = new Map<string, Stats>();
  /** Those of the files that no watch took in before, so that they only look new. */
  readonly newlyWatched = new Set<string>();
  readonly folders = new Map<string, number>();
  readonly goneFolders: [path: string, permissions: number][];
  readonly leftOut: SkippedPath[] = [];
  readonly begun: NonNullable<Snapshot['watched']> = [];
  readonly dropped: Watch[];
  private readonly continued: Watch[];

  /** If it is not known what changed since `known` was written, its watches begin anew. */
  constructor(
    private readonly landmarks: Landmarks,
    known: Manifest | null,
    isContinued: boolean,
    { added, mayDrop }: WatchOrders,
  ) {
    const earlier = known?.watches ?? [];
    this.dropped = mayDrop ? tooCostly(earlier) : [];
    for (const watch of earlier) if (!this.dropped.includes(watch)) this.look(watch, !isContinued);
    this.continued = isContinued ? [...this.all] : [];
    for (const watch of added) this.look(watch, true);
    const isGone = (name: string) =>
      !this.folders.has(name) && !attempt(() => lstatSync(wholePath(landmarks.root, name)))?.isDirectory();
    this.goneFolders = (known?.watchedFolders ?? []).filter(([name]) => isGone(name));
  }

  /** Whether a file that the last snapshot saw is still watched. */
  stillTakesIn(name: string): boolean {
    if (this.dropped.length === 0) return this.continued.length > 0;
    const path = wholePath(this.landmarks.root, name);
    return this.continued.some(
      (watch) => watch.starts.some((start) => isWithin(start, path)) && matcherOf(watch.path)(path),
    );
  }

  differFrom(known: Manifest | null): boolean {
    const before = [known?.watches ?? [], known?.watchedFolders ?? []];
    return JSON.stringify(before) !== JSON.stringify([this.all, [...this.folders]]);
  }

  private look(watch: Watch, isNew: boolean): void {
    const nameOf = (path: string) => storedName(this.landmarks.root, path);
    const { files, folders, leftOut, cost, changedAt } = walk(watch, this.landmarks);
    for (const [path, stats] of files) {
      const name = nameOf(path);
      if (isNew && !this.files.has(name)) this.newlyWatched.add(name);
      this.files.set(name, stats);
    }
    for (const [path, { mode }] of folders) this.folders.set(nameOf(path), mode & 0o777);
    for (const [path, reason] of leftOut) this.leftOut.push({ path: nameOf(path), reason });
    this.all.push({ ...watch, leftOut: [...watch.leftOut, ...leftOut.keys()], cost: Math.max(cost, LEAST_COST) });
    if (!isNew) return;
    const since = watch.starts.length > 0 ? Math.min(changedAt + slackOf(changedAt), Date.now()) : Date.now();
    const starts = this.all.flatMap((each) => (each.path === watch.path ? each.starts : []));
    this.begun.push({ path: watch.path, starts, since: new Date(since).toISOString() });
  }
}

/** The newest are kept first. A command in the background may not have done its work yet. */
function tooCostly(watches: Watch[]): Watch[] {
  const paths = new Set<string>();
  let room = KEPT_WATCH_COST;
  for (const { path, cost, isForJob, hasOutput } of watches.toReversed()) {
    if ((cost <= room && !hasOutput) || isForJob) room -= cost;
    else paths.add(path);
  }
  return watches.filter(({ path }) => paths.has(path));
}
