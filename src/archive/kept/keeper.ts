// The steps that bring the kept folder up to date. Each can be stopped anywhere, and repeated. The caller holds the lock.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { groupBy } from '../../collections.js';
import type { KeptFiles } from '../../sources/kept/places.js';
import { isTranscript, sessionByPath } from '../../sources/transcripts/layout.js';
import type { Database } from '../database/connect.js';
import {
  allCopies,
  type KeptCopy,
  linkOrCopy,
  makeFolder,
  type Original,
  pack,
  plainCopies,
  removeFile,
} from './copies.js';
import { bySession, tooMany, tooOld } from './expiry.js';
import { Forgotten } from './forgotten.js';
import { cleanupDaysOf, isOff, isOlderThan, type KeepPolicy } from './limits.js';
import { dropRestoredParts, makeWayFor, wasMovedTo } from './replace.js';

/** A copy's time is set through a number of seconds, which rounds it. */
const SAME_TIME_MS = 1;

const isCopyOf = ({ size, modified }: Original, copy: KeptCopy | undefined): boolean =>
  copy?.size === size && Math.abs(copy.modified - modified) <= SAME_TIME_MS;

export class Keeper {
  /** What went wrong first. The other files are still seen to. */
  problem: string | null = null;
  private readonly forgotten: Forgotten;

  constructor(
    db: Database,
    private readonly kept: KeptFiles,
  ) {
    this.forgotten = new Forgotten(db);
  }

  /**
   * Copies the files that are new or changed, but for sessions that were last written by `fullUpTo`. Returns the plain
   * copies whose originals have gone.
   */
  async follow(originals: Original[], policy: KeepPolicy, fullUpTo: number): Promise<KeptCopy[]> {
    const { kept } = this;
    const copies = new Map(plainCopies(kept).map((copy) => [copy.path, copy]));
    // With nothing to replace, the first run spares itself every look at the disk.
    const isFirst = copies.size === 0 && !existsSync(kept.packed);
    const folders = new Set<string>();
    for (const { files, lastWritten } of bySession(originals)) {
      const isInLimits = !isOff(policy) && !isOlderThan(policy.days, lastWritten) && lastWritten > fullUpTo;
      for (const original of files) {
        const { path, modified } = original;
        const isCurrent = isCopyOf(original, copies.get(path));
        copies.delete(path);
        if (!isFirst && isTranscript(path)) await this.trying(path, () => dropRestoredParts(kept, path));
        // The file may have gone since it was listed, and its copy is then the only one.
        if (isCurrent || !(isFirst || existsSync(path))) continue;
        await this.trying(path, async () => {
          if (!isFirst) await makeWayFor(kept, path);
          if (!isInLimits || isOlderThan(cleanupDaysOf(policy, path), modified) || this.forgotten.owns(path)) return;
          const folder = dirname(path);
          // Making way removes a folder that it leaves empty.
          if (!isFirst || !folders.has(folder)) makeFolder(kept.plainCopyOf(folder));
          folders.add(folder);
          linkOrCopy(kept, original);
        });
      }
    }
    return this.withoutMoved(orphansAmong([...copies.values()]), originals);
  }

  /** A second copy under the old name would escape a later redaction. */
  private async withoutMoved(orphans: KeptCopy[], originals: Original[]): Promise<KeptCopy[]> {
    if (orphans.length === 0) return [];
    const nameOf = ({ path }: Original) => `${sessionByPath(path)} ${basename(path)}`;
    const namesakes = groupBy(originals, nameOf);
    for (const copy of orphans) {
      for (const { path } of namesakes.get(nameOf(copy)) ?? []) {
        await this.trying(path, async () => {
          if (await wasMovedTo(copy.location, path)) removeFile(this.kept, copy.location);
        });
      }
    }
    return orphans.filter(({ location }) => existsSync(location));
  }

  async expire(policy: KeepPolicy): Promise<void> {
    const copies = allCopies(this.kept);
    await this.remove([...tooOld(copies, policy), ...copies.filter(({ path }) => this.forgotten.owns(path))]);
  }

  /** Returns false if some are left for another run, because `deadline` on the clock of `performance` has passed. */
  async pack(copies: KeptCopy[], deadline = Infinity): Promise<boolean> {
    for (const copy of copies.filter(({ location }) => existsSync(location))) {
      if (performance.now() > deadline) return false;
      const content = isTranscript(copy.path) ? this.forgotten.withoutTheirRecords(copy.location) : undefined;
      await this.trying(copy.path, () => pack(this.kept, copy, content));
    }
    return true;
  }

  /** Returns when the newest session that had to go was last written, or 0. */
  async fitIn(policy: KeepPolicy): Promise<number> {
    const { excess, upTo } = tooMany(allCopies(this.kept), policy);
    await this.remove(excess);
    return upTo;
  }

  private async remove(copies: KeptCopy[]): Promise<void> {
    for (const { location } of copies) await this.trying(location, () => removeFile(this.kept, location));
  }

  private async trying(path: string, work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      // Claude Code's cleanup may be running at this very moment.
      if (code !== 'ENOENT') this.problem ??= `${path}: ${message.replace(/, \w+(?: '.*)?$/s, '')}`;
    }
  }
}

/** An original that no run has listed may still exist, in a config folder that is not in use now. */
export const orphansAmong = (copies: KeptCopy[]): KeptCopy[] => copies.filter(({ path }) => !existsSync(path));
