// The part of every update that keeps the user's own transcripts, and says so once.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../archive/database/connect.js';
import { isOff, type KeepPolicy, keepPolicy } from '../archive/kept/limits.js';
import { updateKept } from '../archive/kept/update.js';
import { count, plural } from '../output/words.js';
import { KeptFiles } from '../sources/kept/places.js';
import type { Source } from '../sources/transcripts/find.js';
import type { Places } from './places.js';
import { progressListener, warn } from './stderr.js';

/** How long a run compresses old files. Even one in the background holds up others meanwhile. */
const PACKING_MS = { beforeReport: 1000, thorough: 20_000 };

interface Keeping {
  /** Nobody waits for a report, so more of the work is done now. */
  isThorough: boolean;
  /** Nobody may see what is printed. */
  isQuiet: boolean;
}

export async function keepEvidence(db: Database, places: Places, sources: Source[], how: Keeping): Promise<void> {
  const kept = new KeptFiles(places.data);
  try {
    const policy = keepPolicy(places.data, places.folders);
    if (policy.problem) warn(policy.problem);
    const packingMs = how.isThorough ? PACKING_MS.thorough : PACKING_MS.beforeReport;
    const problem = await updateKept(db, kept, { sources, policy, packingMs, onWait: progressListener().onWait });
    if (problem) warnOfFailure(kept, problem);
    if (!how.isQuiet && !policy.problem && !isOff(policy)) announceOnce(kept, policy);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    warnOfFailure(kept, (error as Error).message);
  }
}

const warnOfFailure = (kept: KeptFiles, cause: string) =>
  warn(`The copies of transcripts in ${kept.folder} are not up to date.\n${cause}`);

export function describeLimits({ days, gigabytes, shortCleanups }: KeepPolicy): string {
  const cleanup = Math.min(...shortCleanups.map((each) => each.days));
  const time = cleanup < days ? `${plural(cleanup, 'day')}, as cleanupPeriodDays says` : plural(days, 'day');
  return `for ${time}, within ${Number.isInteger(gigabytes) ? count(gigabytes) : gigabytes} GB`;
}

export const describeKeeping = (policy: KeepPolicy): string =>
  isOff(policy) ? 'No transcripts are kept.' : `Transcripts are kept ${describeLimits(policy)}.`;

function announceOnce(kept: KeptFiles, policy: KeepPolicy): void {
  const marker = join(kept.folder, 'announced');
  if (existsSync(marker) || !existsSync(kept.plain)) return;
  warn(
    "ccsleuth keeps your transcripts, with Claude Code's file backups and saved tool\n" +
      `results, ${describeLimits(policy)}. Only you can read them, in\n  ${kept.folder}\n` +
      'To change that, see `ccsleuth ingest --help`. `--keep-days 0` turns it off.\n',
  );
  writeFileSync(marker, '', { mode: 0o600 });
}
