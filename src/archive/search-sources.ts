// Which transcripts the archive has read, for the commands that go back to them.
import type { Database } from './connect.js';

export interface TranscriptFile {
  path: string;
  isGone: boolean;
}

export function transcriptFiles(db: Database): TranscriptFile[] {
  // A file that was rewritten has a row for each of its versions.
  const rows = db
    .prepare(
      "SELECT path, min(gone) AS gone FROM sources WHERE kind IN ('transcript', 'history') GROUP BY path ORDER BY path",
    )
    .all() as { path: string; gone: number }[];
  return rows.map(({ path, gone }) => ({ path, isGone: gone === 1 }));
}
