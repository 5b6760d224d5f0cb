// Finds the recorder's journals that belong to the transcripts being read.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../attempt.js';
import { RecorderPlaces } from '../recorder/places.js';
import type { Source } from './find.js';

/** A journal has the name of its session's transcript. `data` is ccsleuth's data folder. */
export function withJournals(sources: Source[], data: string): Source[] {
  const folder = new RecorderPlaces(data).journals;
  const names = attempt(() => readdirSync(folder)) ?? [];
  if (names.length === 0) return sources;
  const transcripts = new Set(sources.map(({ path }) => basename(path, '.gz')));
  const journals = names
    .filter((name) => transcripts.has(name))
    .flatMap((name): Source[] => {
      const path = join(folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats ? [{ path, kind: 'journal', configFolder: null, size: stats.size, modified: stats.mtimeMs }] : [];
    });
  return [...sources, ...journals];
}
