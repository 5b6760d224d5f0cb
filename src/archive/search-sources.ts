// Which transcripts the archive has read, for the commands that go back to them.
import type { Database } from './database/connect.js';

/** With those that have gone. A file that was rewritten has a row for each of its versions. */
export function transcriptFiles(db: Database): string[] {
  const sql = "SELECT DISTINCT path FROM sources WHERE kind IN ('transcript', 'history') ORDER BY path";
  return db.prepare(sql).pluck().all() as string[];
}

/** The files of a session's main conversation: first those that are named after it, and of those the newest. */
export function transcriptsOf(db: Database, sessionId: string): string[] {
  const sql = `SELECT path FROM sources
    WHERE kind = 'transcript' AND (instr(path, :id || '.') OR id IN (
      SELECT source FROM fact_prompts JOIN session_keys k ON k.id = session WHERE k.session_id = :id))
    GROUP BY path ORDER BY instr(path, :id || '.') = 0, min(gone), max(modified) DESC`;
  return db.prepare(sql).pluck().all({ id: sessionId }) as string[];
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
