// What clean-ups have to tell the user. They run unseen, so it is kept for `recorder status`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import type { RecorderPlaces } from '../../sources/recorder/places.js';
import { namesIn, readJson, replaceFile } from '../store/files.js';
import { isAlive } from '../store/lock.js';
import type { VersionKind } from './size-limit.js';

export interface CleanUpFailure {
  /** The project, or a folder of the store. */
  folder: string;
  reason: string;
}

/** Versions of one kind that one clean-up took from one project, to keep within the size limit. */
export interface Dropped {
  project: string;
  kind: VersionKind;
  versions: number;
  bytes: number;
  /** The first few of the `files`. */
  paths: string[];
  files: number;
  at: string;
}

export interface Report {
  /** Those of the last clean-up. */
  failures: CleanUpFailure[];
  dropped: Dropped[];
}

const reportFile = (places: RecorderPlaces) => join(places.store, 'clean-up.json');

/** A run that is under way has such a file. It is empty, so that even a full disk takes it. */
const markOf = (places: RecorderPlaces, pid: number) => join(places.store, `cleaning-${pid}`);

const deadRuns = (places: RecorderPlaces): number[] =>
  namesIn(places.store)
    .flatMap((name) => /^cleaning-(\d+)$/.exec(name)?.[1] ?? [])
    .map(Number)
    .filter((pid) => !isAlive(pid));

export const noteStart = (places: RecorderPlaces): void => replaceFile(markOf(places, process.pid), '');

export function noteEnd(places: RecorderPlaces): void {
  for (const pid of [process.pid, ...deadRuns(places)]) rmSync(markOf(places, pid), { force: true });
}

export function readReport(places: RecorderPlaces): Report {
  const report = readJson<Report>(reportFile(places));
  return Array.isArray(report?.failures) && Array.isArray(report.dropped) ? report : { failures: [], dropped: [] };
}

export function changeReport(places: RecorderPlaces, change: (report: Report) => Report): void {
  const report = change(readReport(places));
  if (report.failures.length + report.dropped.length > 0) replaceFile(reportFile(places), JSON.stringify(report));
  else rmSync(reportFile(places), { force: true });
}

/** Also those of a run that could not write them down. */
export function lastFailures(places: RecorderPlaces): CleanUpFailure[] {
  if (!attempt(() => deadRuns(places))?.length) return readReport(places).failures;
  return [{ folder: places.store, reason: 'it did not finish, because it was killed or the disk was full' }];
}

export const describeFailure = ({ folder, reason }: CleanUpFailure): string =>
  `The clean-up of ${folder} failed: ${reason}.`;

/** Runs steps of which any may fail without stopping the others. */
export class Steps {
  readonly failures: CleanUpFailure[] = [];

  run<Result>(folder: string, step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      this.failures.push({ folder, reason: (error as Error).message });
      return undefined;
    }
  }
}
