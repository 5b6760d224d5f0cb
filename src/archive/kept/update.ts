// Keeps the user's transcripts, backups and saved tool results. This file is loaded on every run, and the steps only
// when something has changed.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt } from '../../attempt.js';
import { digest } from '../../sources/files/digest.js';
import type { KeptFiles } from '../../sources/kept/places.js';
import { object } from '../../sources/records/fields.js';
import type { Source } from '../../sources/transcripts/find.js';
import { SAVED_RESULTS, sessionFolderOf } from '../../sources/transcripts/layout.js';
import type { Database } from '../database/connect.js';
import { withLock } from '../database/lock.js';
import { filesUnder, makeFolder, type Original } from './copies.js';
import { GIGABYTE, isOff, type KeepPolicy } from './limits.js';

/** What the last run left. If it is lost, the next run only has more to look at. */
interface Progress {
  /** A digest of the originals, if all were seen to. */
  originals?: string;
  /** The policy that was last applied, and the day. */
  policy?: string;
  day?: string;
  /** Under that policy there is no room for the sessions that were last written by this time. */
  fullUpTo?: number;
}

interface KeepRequest {
  sources: Source[];
  policy: KeepPolicy;
  /** How long compressing may take. The rest is left for later runs, and can be read meanwhile. */
  packingMs: number;
  onWait(): void;
}

export const progressFile = (kept: KeptFiles): string => join(kept.folder, 'progress.json');

/** Returns what went wrong, if anything did. A command has its own work, so that is no reason for it to fail. */
export async function updateKept(db: Database, kept: KeptFiles, request: KeepRequest): Promise<string | null> {
  const { sources, policy, packingMs, onWait } = request;
  const originals = isOff(policy) ? [] : originalsAmong(sources);
  if (originals.length === 0 && !existsSync(kept.folder)) return null;
  const last: Progress = object(attempt(() => JSON.parse(readFileSync(progressFile(kept), 'utf8'))));
  const now = {
    originals: digest(originals.map(({ path, size, modified }) => `${path} ${size} ${modified}`).join('\n')),
    policy: digest(JSON.stringify(policy)),
    day: new Date().toDateString(),
  };
  const isDue = last.policy !== now.policy || last.day !== now.day;
  if (!isDue && last.originals === now.originals) return null;

  const { Keeper } = await import('./keeper.js');
  return withLock(db.name, onWait, async () => {
    const bytes = originals.reduce((sum, { size }) => sum + size, 0);
    const isFirstAndFits = !existsSync(kept.folder) && bytes <= policy.gigabytes * GIGABYTE;
    makeFolder(kept.folder);
    const keeper = new Keeper(db, kept);
    let fullUpTo = last.policy === now.policy ? (last.fullUpTo ?? 0) : 0;
    const orphans = await keeper.follow(originals, policy, fullUpTo);
    // These steps look at a year's files, so they wait for a new day or for something to compress.
    if ((isDue && !isFirstAndFits) || orphans.length > 0) {
      await keeper.expire(policy);
      // Files count at their compressed size, so nothing is pushed out until all are compressed.
      if (!(await keeper.pack(orphans, performance.now() + packingMs)) || keeper.problem) return keeper.problem;
      fullUpTo = Math.max(fullUpTo, await keeper.fitIn(policy));
    }
    if (!keeper.problem) writeFileSync(progressFile(kept), JSON.stringify({ ...now, fullUpTo }), { mode: 0o600 });
    return keeper.problem;
  });
}

function originalsAmong(sources: Source[]): Original[] {
  // A source that could not be looked at has no time.
  const files = sources.filter(({ kind, modified }) => kind !== 'history' && kind !== 'journal' && modified > 0);
  const transcripts = files.filter(({ kind }) => kind === 'transcript');
  const folders = new Set(transcripts.map(({ path }) => sessionFolderOf(path) + sep + SAVED_RESULTS));
  const saved = [...folders].flatMap((folder) => attempt(() => filesUnder(folder)) ?? []);
  return [...files, ...saved.map(({ path, stats }) => ({ path, size: stats.size, modified: stats.mtimeMs }))];
}
