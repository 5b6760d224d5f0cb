// Leads from the rewind engine's keys back to the records and files that they stand for.
import { existsSync, realpathSync } from 'node:fs';
import { folderPath, isWithin } from '../model/paths.js';
import type { Database } from './database/connect.js';

export interface SessionPrompt {
  prompt_id: string;
  ts: string;
  kind: string;
  text: string;
  rewound: number;
}

/** With those that a fork inherited, since it can rewind to them. */
export function promptsInSession(db: Database, sessionId: string): SessionPrompt[] {
  const sql = `SELECT p.prompt_id, p.ts, p.kind, p.text, d.rewound
    FROM derived_sessions s JOIN derived_prompts d USING (session) JOIN fact_prompts p ON p.id = d.prompt
    WHERE s.session_id = ? ORDER BY p.ts, p.prompt_id`;
  return db.prepare(sql).all(sessionId) as SessionPrompt[];
}

/** Whether all of the session's calls were read from the user's own config folders. Anyone can write a transcript. */
export function isOwnHistory(db: Database, sessionId: string, configFolders: string[]): boolean {
  const sql = `SELECT DISTINCT f.path FROM derived_sessions s JOIN fact_calls c USING (session)
    LEFT JOIN sources f ON f.id = c.source WHERE s.session_id = ?`;
  const own = configFolders
    .flatMap((folder) => [folder, `${folder}/projects`])
    .map((folder) => folderPath(existsSync(folder) ? realpathSync(folder) : folder));
  const files = db.prepare(sql).pluck().all(sessionId) as (string | null)[];
  return files.every((file) => file !== null && own.some((folder) => isWithin(folder, folderPath(file))));
}

/** Returns a function that gives the public id of a call, from its key. */
export function callIdReader(db: Database): (call: number) => string {
  const select = db.prepare('SELECT call_id FROM fact_calls WHERE id = ?').pluck();
  return (call) => select.get(call) as string;
}

/** Where the session's backup files were found, by name. A fork's may be in its parent's folder. */
export function backupPaths(db: Database, sessionIds: string[]): Map<string, string> {
  const select = db
    .prepare("SELECT path FROM sources WHERE kind = 'backup' AND instr(path, ?) ORDER BY gone DESC, id")
    .pluck();
  const paths = sessionIds.toReversed().flatMap((id) => select.all(id) as string[]);
  return new Map(paths.map((path) => [path.split(/[\\/]/).at(-1) as string, path]));
}
