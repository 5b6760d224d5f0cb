// Leads from the rewind engine's keys back to the records and files that they stand for.
import type { Database } from './connect.js';

export interface HeldPrompt {
  prompt_id: string;
  ts: string;
  kind: string;
  text: string;
  rewound: number;
}

/** With those that a fork inherited, since it can rewind to them. */
export function heldPrompts(db: Database, sessionId: string): HeldPrompt[] {
  const sql = `SELECT p.prompt_id, p.ts, p.kind, p.text, d.rewound
    FROM derived_sessions s JOIN derived_prompts d USING (session) JOIN fact_prompts p ON p.id = d.prompt
    WHERE s.session_id = ? ORDER BY p.ts, p.prompt_id`;
  return db.prepare(sql).all(sessionId) as HeldPrompt[];
}

export interface CallPlace {
  callId: string;
  tool: string;
  command: string | null;
  cwd: string;
  outcome: string;
  callFile: string;
  callLine: number;
  resultFile: string | null;
  resultLine: number | null;
}

export function callPlacer(db: Database): (call: number) => CallPlace {
  const select = db.prepare(
    `SELECT c.call_id AS callId, c.tool, c.command, d.cwd, d.outcome, f.path AS callFile, c.line AS callLine,
       (SELECT path FROM sources WHERE id = r.source) AS resultFile, r.line AS resultLine
     FROM fact_calls c JOIN derived_calls d ON d.call = c.id JOIN sources f ON f.id = c.source
     LEFT JOIN fact_results r ON r.session = c.session AND r.call_id = c.call_id WHERE c.id = ?`,
  );
  const known = new Map<number, CallPlace>();
  return (call) => known.get(call) ?? (known.set(call, select.get(call) as CallPlace).get(call) as CallPlace);
}

/** The calls in which the Read tool showed a whole file, oldest first. */
export function wholeReads(db: Database, sessionId: string): { path: string; call: number; at: string }[] {
  const sql = `SELECT x.path, x.call, d.ended_at AS at
    FROM derived_sessions s JOIN derived_reads x USING (session) JOIN derived_calls d ON d.call = x.call
    WHERE s.session_id = ? AND x.method = 'Read' AND NOT x.partial ORDER BY x.position`;
  return db.prepare(sql).all(sessionId) as { path: string; call: number; at: string }[];
}

/** Where the session's backup files were found, by name. A fork's may be in its parent's folder. */
export function backupPaths(db: Database, sessionIds: string[]): Map<string, string> {
  const select = db
    .prepare("SELECT path FROM sources WHERE kind = 'backup' AND instr(path, ?) ORDER BY gone DESC, id")
    .pluck();
  const paths = sessionIds.toReversed().flatMap((id) => select.all(id) as string[]);
  return new Map(paths.map((path) => [path.split(/[\\/]/).at(-1) as string, path]));
}
