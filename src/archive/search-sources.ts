// Which transcripts the archive has read, for the commands that go back to them.
import type { Database } from './database/connect.js';

interface TranscriptFile {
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

export interface SessionInFile {
  file: string;
  session: string;
}

/** Claude Code names a transcript, or the folder of a subagent's, by the id of its session. */
export function sessionsNamedBy(db: Database, paths: string[]): SessionInFile[] {
  const isSession = db.prepare('SELECT 1 FROM derived_sessions WHERE session_id = ?');
  return paths.flatMap((file) =>
    [...new Set(file.split(/[\\/.]/))].filter((part) => isSession.get(part)).map((session) => ({ file, session })),
  );
}

/** The sessions that have a prompt, a call or an event in each of some transcripts. This looks at every such fact. */
export function sessionsIn(db: Database, paths: string[]): SessionInFile[] {
  const sql = `WITH files AS (SELECT id, path FROM sources WHERE path IN (SELECT value FROM json_each(?))),
      held AS (
        SELECT source, session FROM fact_prompts WHERE source IN (SELECT id FROM files)
        UNION SELECT source, session FROM fact_calls WHERE source IN (SELECT id FROM files)
        UNION SELECT source, session FROM fact_events WHERE source IN (SELECT id FROM files))
    SELECT DISTINCT path AS file, session_id AS session
    FROM held JOIN files ON files.id = held.source JOIN derived_sessions USING (session)`;
  return db.prepare(sql).all(JSON.stringify(paths)) as SessionInFile[];
}
