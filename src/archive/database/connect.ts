import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { loadDriver } from './driver.js';

export type Database = Sqlite.Database;
export type SqlStatement = Sqlite.Statement;

export function connect(path: string, options: Sqlite.Options = {}): Database {
  const Driver = loadDriver();
  return new Driver(path, { timeout: 30_000, ...options });
}

/** Otherwise it has a rollback journal, with which nobody can read while the writer changes the file. */
export const hasWal = (db: Database): boolean => db.pragma('journal_mode', { simple: true }) === 'wal';

/** SQLite gives its side files the mode of the database, so this makes them private too. */
export function createPrivate(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}
