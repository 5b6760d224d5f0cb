// Chooses what to save before a call: what it may change, and the snapshots neither cover nor hold.
import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { isTemporary } from '../../history/scope.js';
import { isGeneratedPlace, isToolsOwnPlace } from '../../model/change.js';
import { foldersAbove, isWithin, wholePath } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import { isFolder } from '../../sources/project/files.js';
import type { SkipReason } from '../../sources/recorder/entries.js';
import { FIELD, type ManifestHead, storedName, type Watch } from '../../sources/recorder/manifest.js';
import { BEFORE_CALL, IGNORED_FOLDER, MAX_FILE_BYTES, UNNAMED_FILE_BYTES } from '../store/limits.js';
import { isAsInRow } from '../store/scan.js';
import { fitsIn } from '../store/skip.js';
import { isOutput, isWorkingFile, type Landmarks, reachOf, type Walk, walk } from '../store/walk.js';
import type { CallTarget } from './targets.js';

export interface Surroundings extends Landmarks {
  home: string;
  /** Null before the first snapshot, and where the project cannot be recorded. */
  known: ManifestHead | null;
  hasCopy(path: string, id: string): boolean;
}

export class SavingPlan {
  readonly watches: Watch[] = [];
  /** The large files to copy. */
  readonly copies = new Set<string>();
  /** The folders that are to be removed, and hold more of people's work than can be saved. */
  readonly tooLarge: string[] = [];
  /** The folders whose `.git` is to be removed. */
  readonly repositories = new Set<string>();
  private readonly skipped: Map<string, SkipReason>;

  constructor(private readonly around: Surroundings) {
    this.skipped = new Map(around.known?.skippedFolders.map(([name, why]) => [wholePath(around.root, name), why]));
  }

  add(target: CallTarget): void {
    const { path, named, isRemoval } = target;
    if (posix.basename(path) === '.git') this.addRepositories(target, [posix.dirname(path)]);
    if (!this.isWorthSaving(target)) return;
    // A folder such as `out` can hold results too, so it is saved from a removal if that is cheap.
    const starts = this.startsOf(target).filter(
      (start) => !this.isSkippedOutput(start) || (isRemoval && fitsIn(IGNORED_FOLDER, start)),
    );
    const found = walk({ path, starts, leftOut: [], cost: 0 }, this.around);
    this.addRepositories(target, [this.around.root, baseOf(path), ...found.folders.keys()]);
    const sizes = new Map([...this.unkeptUnder(target), ...sizesIn(found)]);
    const work = [...sizes].filter(([file]) => !isOutput(file, path));
    const isOver =
      work.reduce((sum, [, size]) => sum + size, 0) > BEFORE_CALL.bytes ||
      [...found.leftOut].some(([folder, reason]) => reason === 'store-full' && !isOutput(folder, path));
    // Unpacking into a huge folder changes little of it, but of one that is removed any part is worth having.
    if (isOver && !isRemoval) return;
    if (isOver && takesWholeFolder(target)) this.tooLarge.push(baseOf(path));

    const unwatched = starts.filter((start) => !this.isWatched(path, start));
    const hasOutput = unwatched.some((start) => this.isSkippedOutput(start)) || undefined;
    if (unwatched.length > 0) this.watches.push({ path, starts: unwatched, leftOut: [], cost: 0, hasOutput });
    // A write through a link is seen at the real path. A watch with no files says that nothing else happens under this name.
    if (named !== path && !this.allWatches().some((watch) => watch.path === named))
      this.watches.push({ path: named, starts: [], leftOut: [], cost: 0 });
    const isHugeOutput = ([file, size]: [string, number]) => size > UNNAMED_FILE_BYTES && isOutput(file, path);
    for (const [file, size] of [...sizes].filter((each) => !isHugeOutput(each)))
      if (this.needsCopy(file, size)) this.copies.add(file);
  }

  /** A program that is not understood may rewrite a database, though hardly a log or a program that was built. */
  addUnnamedFiles(): void {
    let room = 2 * UNNAMED_FILE_BYTES;
    for (const row of this.around.known?.unkeptFiles ?? []) {
      const [name, size] = [row[FIELD.name], row[FIELD.size]];
      const isMade = (row[FIELD.mode] & 0o100) !== 0 || name.endsWith('.log') || isGeneratedPlace(name.split('/'));
      if (isMade || size > UNNAMED_FILE_BYTES || size > room) continue;
      room -= size;
      const path = wholePath(this.around.root, name);
      if (this.needsCopy(path, size)) this.copies.add(path);
    }
  }

  private addRepositories(target: CallTarget, folders: string[]): void {
    if (!target.isRemoval || target.effect.method === 'git') return;
    const matches = matcherOf(target.path);
    for (const folder of folders) {
      const isTaken = matches(`${folder}/.git`) && isFolder(`${folder}/.git`);
      if (isTaken && this.isWorthSaving({ ...target, path: folder })) this.repositories.add(folder);
    }
  }

  /** Of dependencies and caches, only files that are changed by name are worth it. */
  private isWorthSaving({ path, effect }: CallTarget): boolean {
    const { root, home } = this.around;
    const top = [root, home].find((folder) => isWithin(folder, path));
    if (top === undefined ? isTemporary(path) : isWorkingFile(this.around, path) && top !== root) return false;
    const isToolsOwn = isToolsOwnPlace(path.slice(top?.length).split('/')) || this.whySkipped(path) === 'dependencies';
    return !isToolsOwn || effect.kind === 'edit' || (effect.kind === 'file-op' && effect.target === 'file');
  }

  /** The outermost files and folders that the target takes in and that the project's scan does not. */
  private startsOf({ path, effect, takesIgnored }: CallTarget): string[] {
    const { root, known } = this.around;
    const base = effect.target === 'file' ? path : baseOf(path);
    if (known?.singlePaths.includes(storedName(root, path))) return [];
    const isScanned = known && isWithin(root, base) && !this.whySkipped(base) && !base.split('/').includes('.git');
    const reaches = reachOf(path);
    const isReached = (folder: string) => takesIgnored && folder !== base && isWithin(base, folder) && reaches(folder);
    const ignored = [...this.skipped].filter(([folder, why]) => why === 'large-ignored-folder' && isReached(folder));
    return [...(isScanned ? [] : [base]), ...ignored.map(([folder]) => folder)];
  }

  private isSkippedOutput(path: string): boolean {
    const names = storedName(this.around.root, path).split('/');
    return this.whySkipped(path) !== undefined && isGeneratedPlace(names) && isFolder(path);
  }

  private whySkipped(path: string): SkipReason | undefined {
    const folder = [path, ...foldersAbove(path)].find((each) => this.skipped.has(each));
    return folder === undefined ? undefined : this.skipped.get(folder);
  }

  private allWatches(): Watch[] {
    return [...(this.around.known?.watches ?? []), ...this.watches];
  }

  private isWatched(pattern: string, start: string): boolean {
    return this.allWatches().some(({ path, starts, leftOut }) => {
      if (path === pattern) return starts.includes(start);
      const isInside = (folder: string) => isWithin(folder, start);
      const isEntered = starts.some(isInside) && !leftOut.some(isInside) && !start.split('/').includes('.git');
      return isEntered && matcherOf(path)(start) && !(isInside(this.around.root) && !isWithin(this.around.root, path));
    });
  }

  /** The files that snapshots notice but do not hold. A formatter has no business with them. */
  private unkeptUnder({ path, effect }: CallTarget): [path: string, size: number][] {
    const stats = attempt(() => lstatSync(path));
    if (stats?.isFile()) return [[path, stats.size]];
    if (effect.kind === 'tooling' && effect.method !== 'git') return [];
    const matches = matcherOf(path);
    return (this.around.known?.unkeptFiles ?? []).flatMap((row): [string, number][] => {
      const file = wholePath(this.around.root, row[FIELD.name]);
      return matches(file) ? [[file, row[FIELD.size]]] : [];
    });
  }

  private needsCopy(path: string, size: number): boolean {
    const name = storedName(this.around.root, path);
    const row = this.around.known?.unkeptFiles?.find((each) => each[FIELD.name] === name);
    if (!row) return size > MAX_FILE_BYTES;
    const stats = attempt(() => lstatSync(path));
    return stats !== undefined && !(isAsInRow(row, stats) && this.around.hasCopy(path, row[FIELD.id]));
  }
}

const sizesIn = ({ files }: Walk) => [...files].map(([path, { size }]): [string, number] => [path, size]);

/** As against some of its files, such as those with one ending. */
export function takesWholeFolder({ path, effect }: CallTarget): boolean {
  const base = baseOf(path);
  const isSure = effect.evidence === 'inferred' || effect.isUnconditional === true;
  if (base === path) return attempt(() => lstatSync(path).isDirectory()) === true;
  return isSure && /^[*/]+$/.test(posix.relative(base, path));
}
