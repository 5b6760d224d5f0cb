import { rmSync } from 'node:fs';
import { nothingDerived } from '../analysis/derive/rows.js';
import { Failure } from '../failure.js';
import { recordKey } from '../sources/claude/links.js';
import type { Database } from './connect.js';
import { familyFinder } from './families.js';
import { copiesOf } from './open.js';
import { packDerived } from './tables.js';
import { derivedWriter } from './write-derived.js';

const OWNED_IDS = `SELECT prompt_id FROM prompts WHERE session_id = :id
  UNION SELECT message_id FROM turns WHERE session_id = :id UNION SELECT call_id FROM tool_calls WHERE session_id = :id`;
const SHARED_FACTS = {
  fact_prompts: 'prompt_id',
  fact_responses: 'message_id',
  fact_calls: 'call_id',
  fact_results: 'call_id',
};

/** Removes the sessions, and the copies that forks hold of their records. Those forks must then be derived again. */
export function forgetSessions(db: Database, sessionIds: string[]): void {
  const factTables = db
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'fact_*'")
    .pluck()
    .all();
  const deletes = factTables.map((table) => db.prepare(`DELETE FROM ${table} WHERE session = ?`));
  const deleteCopies = Object.entries(SHARED_FACTS).map(([table, id]) =>
    db.prepare(`DELETE FROM ${table} WHERE session = ? AND ${id} = ?`),
  );
  const forget = db.prepare('UPDATE session_keys SET forgotten = 1 WHERE session_id = ? RETURNING id').pluck();
  const makeStale = db.prepare('UPDATE session_keys SET stale = NOT forgotten WHERE id = ?');
  const bury = db.prepare('INSERT OR IGNORE INTO forgotten_records VALUES (?)');
  const ownedIds = db.prepare(OWNED_IDS).pluck();
  const [familyOf, writeDerived] = [familyFinder(db), derivedWriter(db)];

  db.pragma('secure_delete = ON');
  db.transaction(() => {
    const sessions = sessionIds.map((id) => {
      const key = forget.get(id) as number;
      return { key, relatives: familyOf(key).slice(1), ids: ownedIds.all({ id }) as string[] };
    });
    for (const { key, relatives, ids } of sessions) {
      for (const id of ids) bury.run(recordKey(id));
      for (const statement of deletes) statement.run(key);
      for (const member of [key, ...relatives]) writeDerived(packDerived(nothingDerived(member)));
      for (const relative of relatives) {
        for (const statement of deleteCopies) for (const id of ids) statement.run(relative, id);
        makeStale.run(relative);
      }
    }
  }).immediate();
}

/** Rewrites the file, since text also lingers in pages that earlier runs freed, and removes the copies of it. */
export function scrub(db: Database): void {
  for (const copy of copiesOf(db.name)) rmSync(copy);
  db.exec('PRAGMA temp_store = FILE; VACUUM');
  if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0) {
    throw new Failure(
      `The sessions are forgotten, but their text stays in ${db.name} until every other program closes it.`,
    );
  }
}
