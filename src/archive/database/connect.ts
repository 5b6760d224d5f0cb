import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { Failure } from '../../failure.js';

export type Database = Sqlite.Database;
export type SqlStatement = Sqlite.Statement;

const require = createRequire(import.meta.url);

export function connect(path: string, options: Sqlite.Options = {}): Database {
  try {
    const Driver = require('better-sqlite3') as typeof Sqlite;
    return new Driver(path, { timeout: 30_000, ...options });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('SQLITE_') || error instanceof TypeError) throw error;
    if (code === 'MODULE_NOT_FOUND') throw new Failure('The module better-sqlite3 is missing. Install ccsleuth again.');
    const cause = message.includes('NODE_MODULE_VERSION') ? 'was built for another version of Node' : 'is not built';
    // Unlike `npm rebuild`, this works whatever npm's rule on install scripts, and wherever the module was put.
    throw new Failure(
      `The native module better-sqlite3 ${cause}. Build it with:\n` +
        `  npm run install --prefix "${dirname(require.resolve('better-sqlite3/package.json'))}"\n` +
        'Where npm finds no ready-made binary, that needs Python, make and a C++ compiler.',
    );
  }
}

/** Otherwise it has a rollback journal, with which nobody can read while the writer changes the file. */
export const hasWal = (db: Database): boolean => db.pragma('journal_mode', { simple: true }) === 'wal';

/** SQLite gives its side files the mode of the database, so this makes them private too. */
export function createPrivate(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}
