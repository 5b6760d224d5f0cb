// Finds the files that a watch takes in. It follows no link and opens no file.
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { isOwnConfig } from '../../history/scope.js';
import { isGeneratedPlace } from '../../model/change.js';
import { folderPath, foldersAbove, isWithin } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import type { SkipReason } from '../../sources/recorder/entries.js';
import type { Watch } from '../../sources/recorder/manifest.js';
import { BEFORE_CALL } from './limits.js';
import { holdsDependencies } from './skip.js';

/** The folders that a walk treats specially. */
export interface Landmarks {
  /** The project, which has a scan of its own. */
  root: string;
  /** ccsleuth's own. */
  data: string;
  /** Claude Code's own. */
  configFolder: string;
}

export interface Walk {
  files: Map<string, Stats>;
  folders: Map<string, Stats>;
  /** The folders that it did not enter, apart from those that the watch had left out before. */
  leftOut: Map<string, SkipReason>;
  /** How many names it looked at. */
  cost: number;
  /** Nothing that the watch takes in has changed since then. */
  changedAt: number;
}

/** Tests whether anything that a glob or a folder names can lie in a folder. */
export function reachOf(pattern: string): (folder: string) => boolean {
  const [base, names, matches] = [baseOf(pattern), pattern.split('/'), matcherOf(pattern)];
  const anyDepthAt = names.findIndex((name) => name.includes('**'));
  return (folder) => {
    if (matches(folder) || isWithin(folder, base)) return true;
    const depth = folder.split('/').length;
    if (anyDepthAt >= 0 && depth > anyDepthAt) return matcherOf(names.slice(0, anyDepthAt).join('/') || '/')(folder);
    return depth < names.length && matcherOf(names.slice(0, depth).join('/'))(folder);
  };
}

/** Claude Code rewrites its transcripts and caches all the time, and none of that is anybody's work. */
export function isWorkingFile({ data, configFolder }: Landmarks, path: string): boolean {
  const config = folderPath(configFolder);
  return isWithin(folderPath(data), path) || (isWithin(config, path) && !isOwnConfig(path.slice(config.length)));
}

export function walk({ path: pattern, starts, leftOut }: Watch, landmarks: Landmarks): Walk {
  const found: Walk = { files: new Map(), folders: new Map(), leftOut: new Map(), cost: 0, changedAt: 0 };
  const [matches, reaches, skipped] = [matcherOf(pattern), reachOf(pattern), new Set(leftOut)];
  // Where there is not room for all, build output comes last.
  const queues: [work: string[], output: string[]] = [[], []];

  const meet = (path: string, isStart: boolean) => {
    const stats = attempt(() => lstatSync(path));
    if (!stats) return;
    found.changedAt = Math.max(found.changedAt, stats.ctimeMs);
    if (!stats.isDirectory()) {
      if (matches(path)) found.files.set(path, stats);
    } else if (!isStart && holdsDependencies(path)) {
      found.leftOut.set(path, 'dependencies');
    } else {
      found.folders.set(path, stats);
      queues[isOutput(path, pattern) ? 1 : 0].push(path);
    }
  };
  const enter = (folder: string) => {
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    if (!entries || found.cost + entries.length > BEFORE_CALL.files) {
      found.leftOut.set(folder, entries ? 'store-full' : 'unreadable');
      return;
    }
    found.cost += entries.length;
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (entry.name === '.git' || path === landmarks.root || skipped.has(path)) continue;
      if ((entry.isDirectory() ? reaches(path) : matches(path)) && !isWorkingFile(landmarks, path)) meet(path, false);
    }
  };

  for (const start of starts.filter((each) => !skipped.has(each))) {
    meet(start, true);
    if (!found.files.has(start) && !found.folders.has(start))
      found.changedAt = Math.max(found.changedAt, missingSince(start));
  }
  for (const queue of queues) for (const folder of queue) enter(folder);
  return found;
}

/** Whether the path is build output, going by its names from the pattern's own on. */
export const isOutput = (path: string, pattern: string): boolean =>
  isGeneratedPlace(path.slice(posix.dirname(baseOf(pattern)).length).split('/'));

function missingSince(path: string): number {
  for (const folder of foldersAbove(path)) {
    const stats = attempt(() => lstatSync(folder));
    if (stats) return stats.ctimeMs;
  }
  return Date.now();
}
