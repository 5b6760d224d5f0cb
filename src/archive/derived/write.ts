import { Inserter, type Packed, pack } from '../database/columns.js';
import type { Database } from '../database/connect.js';
import { unindexSession } from '../database/search-index.js';
import { tableOf } from './create.js';
import { TABLES } from './index.js';
import { verdictReopener } from './rewinds.js';

/** One session's rows by table, in the form in which a worker hands them to the writer. */
export type PackedRows = Partial<Record<string, Packed>>;

export function packRows(rows: object): PackedRows {
  const packed: PackedRows = {};
  for (const [name, { columns }] of TABLES) {
    const own = (rows as Record<string, Record<string, unknown>[] | undefined>)[name];
    if (own?.length) packed[name] = pack(own, Object.keys(columns));
  }
  return packed;
}

function writersOf(db: Database, tables: typeof TABLES) {
  return tables.map(([name, { columns }]) => ({
    name,
    inserter: new Inserter(db, tableOf(name), Object.keys(columns)),
    clear: db.prepare(`DELETE FROM ${tableOf(name)} WHERE session = ?`),
  }));
}

/** Returns a function that replaces a session's rows in these tables. */
export function tableWriter(db: Database, names: string[]): (session: number, rows: object) => void {
  const tables = writersOf(
    db,
    TABLES.filter(([name]) => names.includes(name)),
  );
  return (session, rows) => {
    const packed = packRows(rows);
    for (const { name, inserter, clear } of tables) {
      clear.run(session);
      inserter.add(packed[name] ?? [], [session]);
    }
  };
}

/** Returns a function that replaces all that was derived for a session. */
export function derivedWriter(db: Database): (session: number, rows: PackedRows) => void {
  const tables = writersOf(db, TABLES);
  const existing = db.prepare(
    'SELECT 1 FROM derived_sessions WHERE session = :session UNION ALL SELECT 1 FROM derived_problems WHERE session = :session',
  );
  const markFresh = db.prepare('UPDATE session_keys SET stale = 0 WHERE id = ?');
  const reopenVerdicts = verdictReopener(db);
  return (session, rows) => {
    if (existing.get({ session })) {
      reopenVerdicts(session);
      unindexSession(db, session);
      for (const { clear } of tables) clear.run(session);
    }
    for (const { name, inserter } of tables) inserter.add(rows[name] ?? [], [session]);
    if (rows.changes) reopenVerdicts(session);
    markFresh.run(session);
  };
}
