// Writes files back and says so in the session's journal, for `recover --apply` and for the question at a rewind.

import { attempt } from '../attempt.js';
import type { Origin } from '../recovery/saved.js';
import { type FileEdit, type Skipped, writeAll } from '../recovery/writer.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import { appendEntry, stampFor } from './store/files.js';

/** `snapshot` takes one of the session's project. With one on each side, nobody else's edit counts as the repair's. */
export function writeRepair(
  places: RecorderPlaces,
  { project, session, repair }: Origin,
  edits: FileEdit[],
  snapshot: (session: string) => void,
): Skipped[] {
  if (!session || !repair) return writeAll(edits);
  if (edits.length > 0) snapshot(session);
  const startedAt = new Date().toISOString();
  const skipped = writeAll(edits);
  const unwritten = new Set(skipped.map(({ path }) => path));
  const files = edits.map(({ path }) => path).filter((path) => !unwritten.has(path));
  const isWhole = repair.isWhole && skipped.length === 0;
  // The files are back either way, and a journal that cannot be written must not say otherwise.
  attempt(() =>
    appendEntry(places, { kind: 'repair', ...stampFor(session), project, startedAt, ...repair, isWhole, files }),
  );
  if (edits.length > 0) snapshot(session);
  return skipped;
}
