// Removes the copies that `recover --apply` saves of what it replaces. They can hold secrets, as snapshots do.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { wholePath } from '../../model/paths.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { object, objects, text } from '../../sources/records/fields.js';
import { modifiedAt, namesIn, readJson } from '../store/files.js';
import { CONTENT_DAYS, cutoffOf } from '../store/limits.js';

/** One run of `--apply` or `--undo`. What its manifest does not say is null. */
export interface SavedRun {
  folder: string;
  savedAt: number;
  project: string | null;
  session: string | null;
  /** The database that it was made from. */
  database: string | null;
  /** The files that it wrote, absolute. */
  paths: string[];
}

const MANIFEST = 'manifest.json';

export function savedRuns({ replaced }: RecorderPlaces): SavedRun[] {
  const folders = namesIn(replaced).flatMap((name) => (name.startsWith('.') ? [] : join(replaced, name)));
  return folders.map((folder) => {
    const manifest = object(readJson(join(folder, MANIFEST)));
    const project = text(manifest.project);
    return {
      folder,
      // A folder's time moves when a file manager looks at it, and a run that was cut short has no manifest.
      savedAt: Math.min(modifiedAt(folder), attempt(() => modifiedAt(join(folder, MANIFEST))) || Infinity),
      project,
      session: text(manifest.session),
      database: text(manifest.database),
      paths: objects(manifest.files).map(({ name }) => wholePath(project ?? '', String(name))),
    };
  });
}

/** The manifest goes last, so that it still says whose the copies are if this is cut short. */
export function removeRun({ folder }: SavedRun): void {
  for (const name of namesIn(folder)) if (name !== MANIFEST) rmSync(join(folder, name), { recursive: true });
  rmSync(folder, { recursive: true, force: true });
}

/** Returns how many runs went. */
export function removeOldCopies(places: RecorderPlaces, cutoff: number): number {
  // Version 0.1.0 named no database, and saved its copies with no end date. They go only when all are asked to.
  const hasEndDate = ({ project, database }: SavedRun) => project === null || database !== null || cutoff === Infinity;
  const old = savedRuns(places).filter((run) => run.savedAt <= cutoff && hasEndDate(run));
  for (const run of old) removeRun(run);
  return old.length;
}

/**
 * For those who have no recorder to do it. `data` is ccsleuth's data folder. It never fails: the command has other
 * work, and `recorder prune` names the cause.
 */
export function expireReplacedCopies(data: string): void {
  attempt(() => removeOldCopies(new RecorderPlaces(data), cutoffOf(CONTENT_DAYS)));
}
