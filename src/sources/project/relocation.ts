// A project that was moved, or another clone of it. The records keep their paths, and only the disk is asked elsewhere.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { foldersAbove, isWithin } from '../../model/paths.js';

const MOST_FILES_TRIED = 200;

const moved = (path: string, from: string, to: string) =>
  from !== to && isWithin(from, path) ? to + path.slice(from.length) : path;

export class Relocation {
  /** Nothing has moved. */
  static readonly NONE = new Relocation('', '');

  constructor(
    readonly from: string,
    readonly to: string,
  ) {}

  /** Where the file with that recorded path is now. */
  readonly onDisk = (path: string): string => moved(path, this.from, this.to);

  readonly asRecorded = (path: string): string => moved(path, this.to, this.from);

  /** Asks the disk in its terms, and gives the answer as JSON in the records'. The subject is JSON or a bare path. */
  answerOf(answer: (subject: string) => unknown, subject: string): string {
    if (this.from === this.to) return JSON.stringify(answer(subject));
    const inJson = (json: string, move: (path: string) => string) =>
      JSON.stringify(JSON.parse(json), (_, value) => (typeof value === 'string' ? move(value) : value));
    const asked = /^[[{]/.test(subject) ? inJson(subject, this.onDisk) : this.onDisk(subject);
    return inJson(JSON.stringify(answer(asked)), this.asRecorded);
  }
}

/**
 * `folder` may stand for the one in which Claude Code was started, or for the repository around that. Of the session's
 * `files`, `share` are found there. `top` is that of the folder's own repository, or the folder again.
 */
export function relocationTo(
  folder: string,
  top: string,
  started: string,
  files: string[],
): { found: Relocation; share: number } {
  const tried = files.slice(0, MOST_FILES_TRIED);
  const fits = [started, ...foldersAbove(started).slice(0, -1)].map((from) => ({
    from,
    count: tried.filter((path) => isWithin(from, path) && existsSync(moved(path, from, folder))).length,
  }));
  const best = fits.reduce((most, fit) => (fit.count > most.count ? fit : most));
  let [from, to] = [best.from, folder];
  while (to !== top && posix.basename(from) === posix.basename(to))
    [from, to] = [posix.dirname(from), posix.dirname(to)];
  return { found: new Relocation(from, to), share: best.count / Math.max(1, tried.length) };
}
