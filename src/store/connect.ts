import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { Failure } from '../failure.js';
import { bundled } from '../package.js';

export type Database = Sqlite.Database;
export type Statement = Sqlite.Statement;

export function connect(path: string, options: Sqlite.Options = {}): Database {
  try {
    const Driver = createRequire(import.meta.url)('better-sqlite3') as typeof Sqlite;
    return new Driver(path, { timeout: 30_000, ...options });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('SQLITE_') || error instanceof TypeError) throw error;
    const cause = message.includes('NODE_MODULE_VERSION') ? 'was built for another version of Node' : 'is not built';
    throw new Failure(
      `The native module better-sqlite3 ${cause}. Build it with:\n` +
        `  cd "${bundled('')}" && npm rebuild better-sqlite3 --ignore-scripts=false\n` +
        'Where npm finds no ready-made binary, that needs Python, make and a C++ compiler.',
    );
  }
}

/** SQLite gives its side files the mode of the database, so this makes them private too. */
export function createPrivate(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}
