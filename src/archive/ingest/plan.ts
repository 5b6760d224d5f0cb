// What has changed on disk since the last run.
import { existsSync } from 'node:fs';
import type { Source } from '../../sources/transcripts/find.js';
import { endedBefore } from '../../sources/transcripts/recent.js';
import { selector } from '../database/columns.js';
import type { Database } from '../database/connect.js';

export interface KnownSource {
  id: number;
  path: string;
  size: number;
  modified: number;
}

const knownSources = (db: Database): KnownSource[] =>
  selector<KnownSource>(db, ['id', 'path', 'size', 'modified'], 'FROM sources WHERE NOT gone')();

export interface Plan {
  /** `known` is set when reading may go on where it stopped. */
  changed: { source: Source; known?: KnownSource }[];
  gone: KnownSource[];
  /** Some changed files were left for a later update. */
  isPartial: boolean;
}

export const NOTHING_TO_READ: Plan = { changed: [], gone: [], isPartial: false };

/** With `since`, sessions that ended before that time are left for later. */
export function planUpdate(db: Database, sources: Source[], since?: string): Plan {
  const unseen = new Map(knownSources(db).map((known) => [known.path, known]));
  const changed: Plan['changed'] = [];
  for (const source of sources) {
    const known = unseen.get(source.path);
    unseen.delete(source.path);
    // A file that changed without growing was rewritten.
    if (!known || source.size > known.size) changed.push({ source, known });
    else if (source.size < known.size || source.modified !== known.modified) changed.push({ source });
  }
  const unread = changed.map(({ source }) => source);
  const later = since && unread.length > 0 ? endedBefore(since, unread, sources) : new Set();
  return {
    changed: changed.filter(({ source }) => !later.has(source)),
    gone: [...unseen.values()].filter((known) => !existsSync(known.path)),
    isPartial: later.size > 0,
  };
}
