// A session can work in a project that it did not start in, as when it starts in a folder of repositories.
import { folderPath, foldersAbove, isWithin } from '../model/paths.js';
import type { Database } from './database/connect.js';

/** Each folder that a session went into, which may be its own project. */
export function foldersEntered(db: Database): { session: string; folder: string }[] {
  const sql =
    "SELECT DISTINCT session_id, cwd FROM fact_contexts JOIN derived_sessions USING (session) WHERE cwd <> ''";
  const rows = db.prepare(sql).all() as { session_id: string; cwd: string }[];
  return rows.map(({ session_id, cwd }) => ({ session: session_id, folder: folderPath(cwd) }));
}

/** The sessions that went into the folder, changed something in it, or removed a folder that held it. */
export function visitorsOf(db: Database, folder: string): Set<string> {
  // '0' is the character after '/'. Unlike a function of ours, a range can use the index.
  const changers = db
    .prepare(
      `SELECT DISTINCT session_id FROM derived_changes JOIN derived_sessions USING (session)
       WHERE path = :folder OR path > :folder || '/' AND path < :folder || '0'
         OR action = 'delete' AND path IN (SELECT value FROM json_each(:above))`,
    )
    .pluck()
    .all({ folder, above: JSON.stringify(foldersAbove(folder)) }) as string[];
  const entered = foldersEntered(db).filter((each) => isWithin(folder, each.folder));
  return new Set([...changers, ...entered.map(({ session }) => session)]);
}
