// Reads the files that a scan suspects, stores their contents, and completes their rows.

import { readFileSync, readlinkSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { type SkippedPath, type SkipReason, unkeptId } from '../../sources/recorder/entries.js';
import type { ManifestRow } from '../../sources/recorder/manifest.js';
import { FIELD } from '../../sources/recorder/manifest.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { MAX_FILE_BYTES, MAX_SNAPSHOT_BYTES } from './limits.js';
import { storeContents } from './objects.js';
import { isFileError, type Scan } from './scan.js';

/** How much is held in memory for one run of git. */
const BATCH_BYTES = 32 * 1024 * 1024;

export function keepContents(
  project: ProjectPlaces,
  root: string,
  scan: Scan,
): { unkept: SkippedPath[]; bytes: number } {
  const unkept: SkippedPath[] = [];
  let batch: { row: ManifestRow; content: Buffer }[] = [];
  let bytes = 0;
  let bytesStored = 0;
  const flush = () => {
    const ids = storeContents(
      project,
      batch.map(({ content }) => content),
    );
    for (const [index, { row }] of batch.entries()) row[FIELD.id] = ids[index] as string;
    batch = [];
    bytesStored = bytes;
  };

  const present = scan.suspects.flatMap(({ path, after, stats }) => (after && stats ? { path, after, stats } : []));
  // Where not everything fits, small files are worth more than large ones.
  for (const { path, after, stats } of present.sort((a, b) => a.stats.size - b.stats.size)) {
    const content = bytes > MAX_SNAPSHOT_BYTES ? 'store-full' : contentOf(resolve(root, path), stats);
    if (typeof content === 'string') {
      after[FIELD.id] = unkeptId(stats.size, stats.mtimeMs);
      unkept.push({ path, reason: content });
      continue;
    }
    batch.push({ row: after, content });
    bytes += content.length;
    if (bytes - bytesStored > BATCH_BYTES) flush();
  }
  flush();
  return { unkept, bytes };
}

function contentOf(file: string, stats: Stats): Buffer | SkipReason {
  if (stats.size > MAX_FILE_BYTES) return 'large-file';
  try {
    return stats.isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);
  } catch (error) {
    if (isFileError(error)) return 'unreadable';
    throw error;
  }
}
