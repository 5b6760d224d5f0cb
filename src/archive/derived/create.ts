// The derived tables hold nothing that the facts cannot give again, so a new analysis simply makes them anew.
import { columnOf } from '../database/columns.js';
import type { Database } from '../database/connect.js';
import { dropSearchIndex } from '../database/search-index.js';
import { TABLES, VIEWS } from './index.js';
import type { DerivedTable, View } from './subject.js';

export const tableOf = (name: string): string => `derived_${columnOf(name)}`;

/** Leaves them empty. Views and tables that the user added to the database are not touched. */
export function recreateDerived(db: Database): void {
  const old = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'derived_*'").pluck().all();
  dropSearchIndex(db);
  for (const [name] of VIEWS) db.exec(`DROP VIEW IF EXISTS ${name}`);
  for (const name of old) db.exec(`DROP TABLE ${name}`);
  for (const [name, table] of TABLES) createTable(db, tableOf(name), table);
  for (const [name, view] of VIEWS) createView(db, name, view);
}

function createTable(
  db: Database,
  name: string,
  { columns, key, indexes = {} }: DerivedTable<Record<string, unknown>>,
): void {
  const declared = Object.entries(columns).map(([field, type]) => `${columnOf(field)} ${type}`);
  const list = ['session INTEGER NOT NULL', ...declared].join(', ');
  if (key) db.exec(`CREATE TABLE ${name} (${list}, PRIMARY KEY (${['session', ...key.map(columnOf)]})) WITHOUT ROWID`);
  else db.exec(`CREATE TABLE ${name} (${list}); CREATE INDEX ${name}_by_session ON ${name} (session)`);
  for (const [suffix, on] of Object.entries(indexes)) db.exec(`CREATE INDEX ${name}_${suffix} ON ${name} ${on}`);
}

function createView(db: Database, name: string, { columns, from }: View): void {
  const selected = Object.entries(columns).map(([column, [sql]]) => `${sql} AS ${column}`);
  db.exec(`CREATE VIEW ${name} AS SELECT\n  ${selected.join(',\n  ')}\n${from}`);
}
