// A new database, or a release that stores more, reads the kept copies as it reads the surviving transcripts.
import { existsSync } from 'node:fs';
import type { KeptFiles } from '../../sources/kept/places.js';
import { kindByPath, type Source } from '../../sources/transcripts/find.js';
import type { Database } from '../database/connect.js';
import { readSetting, writeSetting } from '../database/settings.js';
import { allCopies } from './copies.js';

/** Calls `read` unless this database has met the copies since the kinds of fact last changed. */
export async function readKeptOnce(
  db: Database,
  kept: KeptFiles,
  read: (copies: Source[]) => Promise<unknown>,
): Promise<void> {
  const versions = readSetting(db, 'read_by');
  if (versions === null || readSetting(db, 'kept_read_by') === versions) return;
  const copies = keptSources(kept);
  if (copies.length > 0) await read(copies);
  writeSetting(db, 'kept_read_by', versions);
}

/** The kept files whose originals have gone, each under its original's path. */
function keptSources(kept: KeptFiles): Source[] {
  return allCopies(kept).flatMap(({ path, size, modified, location, isPacked }) => {
    const kind = kindByPath(path);
    return kind && !existsSync(path)
      ? { path, kind, configFolder: null, size, modified, copy: { location, isPacked } }
      : [];
  });
}
