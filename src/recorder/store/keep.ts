// Reads the files that a scan suspects, stores their contents, and completes their rows.

import { readFileSync, readlinkSync, type Stats } from 'node:fs';
import { wholePath } from '../../model/paths.js';
import { type SkippedPath, type SkipReason, unkeptId } from '../../sources/recorder/entries.js';
import type { ManifestRow } from '../../sources/recorder/manifest.js';
import { FIELD } from '../../sources/recorder/manifest.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { hasCopy, idOfUnkept, makeCopy } from './copies.js';
import { MAX_FILE_BYTES, UNNAMED_FILE_BYTES } from './limits.js';
import { storeContents } from './objects.js';
import { isAsInRow, isFileError, type Scan } from './scan.js';

/** How much is held in memory for one run of git. */
const BATCH_BYTES = 32 * 1024 * 1024;

/** What one snapshot may still add to the store, and until when. */
export class Allowance {
  used = 0;

  constructor(
    private readonly bytes: number,
    private readonly until = Infinity,
  ) {}

  allows(size: number): boolean {
    return this.used + size <= this.bytes && Date.now() < this.until;
  }
}

/** Returns the files whose content was not kept. */
export function keepContents(project: ProjectPlaces, root: string, scan: Scan, allowance: Allowance): SkippedPath[] {
  const unkept: SkippedPath[] = [];
  let batch: { row: ManifestRow; content: Buffer }[] = [];
  let bytesStored = 0;
  const flush = () => {
    const ids = storeContents(
      project,
      batch.map(({ content }) => content),
    );
    for (const [index, { row }] of batch.entries()) row[FIELD.id] = ids[index] as string;
    batch = [];
    bytesStored = allowance.used;
  };

  const present = scan.suspects.flatMap(({ path, after, stats }) => (after && stats ? { path, after, stats } : []));
  // Where not everything fits, small files are worth more than large ones.
  for (const { path, after, stats } of present.sort((a, b) => a.stats.size - b.stats.size)) {
    const file = wholePath(root, path);
    const content = contentOf(file, stats, allowance);
    if (typeof content === 'string') {
      after[FIELD.id] = idOfUnkept(project, file, stats);
      unkept.push({ path, reason: content });
      continue;
    }
    batch.push({ row: after, content });
    allowance.used += content.length;
    if (allowance.used - bytesStored > BATCH_BYTES) flush();
  }
  flush();
  return unkept;
}

/** The large files that were copied and have changed. To take that back, what they hold now must be known too. */
export const rewrittenCopies = (project: ProjectPlaces, root: string, { suspects }: Scan): string[] =>
  suspects.flatMap(({ path, before, stats }) => {
    const isModerate = stats && stats.size > MAX_FILE_BYTES && stats.size <= UNNAMED_FILE_BYTES;
    return isModerate && before && hasCopy(project, wholePath(root, path), before[FIELD.id]) ? path : [];
  });

/** Copies those of the files that the scan could not keep. Returns the ones for which there was no room or time. */
export function keepCopies(
  project: ProjectPlaces,
  root: string,
  rows: ManifestRow[],
  allowance: Allowance,
): SkippedPath[] {
  const unsaved: SkippedPath[] = [];
  for (const row of rows.toSorted((a, b) => a[FIELD.size] - b[FIELD.size])) {
    const [path, size, id] = [row[FIELD.name], row[FIELD.size], row[FIELD.id]];
    const file = wholePath(root, path);
    if (hasCopy(project, file, id)) continue;
    // A row has no times if its file had only just been written.
    const isAsSeen = (now: Stats) => isAsInRow(row, now) || unkeptId(now.size, now.mtimeMs) === id;
    if (!allowance.allows(size)) unsaved.push({ path, reason: 'store-full' });
    else if (makeCopy(project, file, id, isAsSeen)) allowance.used += size;
  }
  return unsaved;
}

function contentOf(file: string, stats: Stats, allowance: Allowance): Buffer | SkipReason {
  if (stats.size > MAX_FILE_BYTES) return 'large-file';
  if (!allowance.allows(stats.size)) return 'store-full';
  try {
    return stats.isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);
  } catch (error) {
    if (isFileError(error)) return 'unreadable';
    throw error;
  }
}
