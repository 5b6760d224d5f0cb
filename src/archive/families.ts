// Which sessions need deriving, and with which others.
import type { Database } from './connect.js';

const sharing = (table: string, id: string) =>
  `SELECT b.session FROM ${table} a JOIN ${table} b ON b.${id} = a.${id} AND b.session <> a.session WHERE a.session = :key`;

/** Returns a function that gives a session and all that share records with it, directly or through others. */
export function familyFinder(db: Database): (session: number) => number[] {
  const shared = [
    sharing('fact_prompts', 'prompt_id'),
    sharing('fact_responses', 'message_id'),
    sharing('fact_calls', 'call_id'),
  ];
  const relatives = db.prepare(shared.join(' UNION ')).pluck();
  return (session) => {
    const family = new Set([session]);
    for (const key of family) for (const relative of relatives.all({ key })) family.add(relative as number);
    return [...family];
  };
}

export const staleSessions = (db: Database): number[] =>
  db.prepare('SELECT id FROM session_keys WHERE stale').pluck().all() as number[];

/** Whether anything derived is behind the facts, or was made by another analyser or with other prices. */
export function isBehind(db: Database, derivedBy: string): boolean {
  const sql = `SELECT EXISTS (SELECT 1 FROM session_keys WHERE stale)
    OR EXISTS (SELECT 1 FROM derived_rewinds WHERE verdict IS NULL)
    OR NOT EXISTS (SELECT 1 FROM settings WHERE name = 'derived_by' AND value = ?)`;
  return db.prepare(sql).pluck().get(derivedBy) === 1;
}

/** Makes every session stale if it was derived by anything else. */
export function adoptAnalyser(db: Database, derivedBy: string): void {
  const set = db.prepare(
    "INSERT INTO settings VALUES ('derived_by', ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value <> excluded.value",
  );
  db.transaction(() => {
    if (set.run(derivedBy).changes > 0) db.exec('UPDATE session_keys SET stale = NOT forgotten');
  }).immediate();
}

export const hasSessions = (db: Database): boolean => db.prepare('SELECT 1 FROM derived_sessions').get() !== undefined;
