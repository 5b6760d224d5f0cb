import { Inserter } from './columns.js';
import type { Database } from './connect.js';
import { DERIVED_FIELDS, type PackedDerived } from './tables.js';

const TABLES = Object.keys(DERIVED_FIELDS) as (keyof typeof DERIVED_FIELDS)[];

/** Returns a function that replaces all that was derived for a session. */
export function derivedWriter(db: Database): (derived: PackedDerived) => void {
  const inserters = TABLES.map((name) => [name, new Inserter(db, `derived_${name}`, DERIVED_FIELDS[name])] as const);
  const deletes = [...TABLES, 'rewind_files'].map((name) =>
    db.prepare(`DELETE FROM derived_${name} WHERE session = ?`),
  );
  const existing = db.prepare('SELECT 1 FROM derived_sessions WHERE session = ?');
  const fresh = db.prepare('UPDATE session_keys SET stale = 0 WHERE id = ?');
  // A restore in one session can overwrite the work of any other that was active at the time.
  const reopen = db.prepare(
    `UPDATE derived_rewinds SET verdict = NULL WHERE verdict IS NOT NULL
       AND ts >= (SELECT min(at) FROM derived_steps WHERE session = :key)
       AND earliest_ts <= (SELECT max(at) FROM derived_steps WHERE session = :key)`,
  );
  return ({ key, tables }) => {
    if (existing.get(key)) {
      reopen.run({ key });
      for (const statement of deletes) statement.run(key);
    }
    for (const [name, inserter] of inserters) inserter.add(tables[name], [key]);
    if (tables.steps.length > 0) reopen.run({ key });
    fresh.run(key);
  };
}
