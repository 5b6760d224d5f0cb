// How long and how much the archive keeps of Claude Code's files.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt } from '../../attempt.js';
import { DAY_MS } from '../../model/time/bounds.js';
import { DEFAULT_CLEANUP_DAYS, defaultManagedFolder, readSettings } from '../../sources/project/settings.js';
import { object } from '../../sources/records/fields.js';
import { RECORD_PLACES } from '../../sources/transcripts/find.js';

/** Either turns keeping off with 0. */
export interface KeepLimits {
  days: number;
  gigabytes: number;
}

/** A config folder whose owner told Claude Code to delete its files sooner than usual. */
export interface ShortCleanup {
  /** The starts of the paths of its files. */
  prefixes: string[];
  days: number;
}

export interface KeepPolicy extends KeepLimits {
  shortCleanups: ShortCleanup[];
  /** Why the user's limits are not known. There are none then, so that nothing is removed by mistake. */
  problem: string | null;
}

export const DEFAULT_LIMITS: KeepLimits = { days: 365, gigabytes: 5 };
export const GIGABYTE = 1e9;

export const limitsFile = (data: string): string => join(data, 'keep.json');

export const isOff = ({ days, gigabytes }: KeepLimits): boolean => days === 0 || gigabytes === 0;

const isAmount = (value: unknown): value is number => typeof value === 'number' && value >= 0;

/** Null if the file is there but cannot be used. */
export function chosenLimits(data: string): KeepLimits | null {
  if (!existsSync(limitsFile(data))) return DEFAULT_LIMITS;
  const { days, gigabytes } = object(attempt(() => JSON.parse(readFileSync(limitsFile(data), 'utf8'))));
  return isAmount(days) && isAmount(gigabytes) ? { days, gigabytes } : null;
}

export function keepPolicy(data: string, configFolders: string[]): KeepPolicy {
  const shortCleanups = configFolders.filter(existsSync).flatMap(shortCleanupIn);
  const limits = chosenLimits(data);
  if (limits) return { ...limits, shortCleanups, problem: null };
  const problem =
    `${limitsFile(data)} cannot be used, so kept transcripts have no limit. ` +
    `\`ccsleuth ingest --keep-days ${DEFAULT_LIMITS.days} --keep-gb ${DEFAULT_LIMITS.gigabytes}\` writes it anew.`;
  return { days: Infinity, gigabytes: Infinity, shortCleanups, problem };
}

/** A project's settings do not count: a repository that was merely cloned must not be able to empty the archive. */
function shortCleanupIn(config: string): ShortCleanup[] {
  const days = readSettings({ managed: defaultManagedFolder(), project: null, config })
    .map(({ values }) => values.cleanupPeriodDays)
    .find((value) => value !== undefined);
  if (!isAmount(days) || days >= DEFAULT_CLEANUP_DAYS) return [];
  const folders = [config, ...RECORD_PLACES.map((name) => join(config, name))].filter(existsSync);
  return [{ prefixes: folders.map((folder) => realpathSync(folder) + sep), days }];
}

/** Infinity unless the file's owner set a short cleanup. */
export const cleanupDaysOf = ({ shortCleanups }: KeepPolicy, path: string): number =>
  shortCleanups.find(({ prefixes }) => prefixes.some((prefix) => path.startsWith(prefix)))?.days ?? Infinity;

export const isOlderThan = (days: number, time: number): boolean => days === 0 || time < Date.now() - days * DAY_MS;
