import { sep } from 'node:path';
import { Failure } from '../../failure.js';

const CAUSES: [RegExp, string][] = [
  [/^(?:SQLITE_FULL|ENOSPC|EDQUOT)/, 'the disk is full. Nothing stored was lost: free some space and run again.'],
  [/^(?:SQLITE_IOERR|EFBIG)/, 'the disk is full or failing. Nothing stored was lost: free some space and run again.'],
  [
    /^(?:SQLITE_READONLY|EACCES|EPERM|EROFS)/,
    'it or its folder is read-only. Allow writing, or name another with --db.',
  ],
  [
    /^(?:SQLITE_CANTOPEN|ENOTDIR|EEXIST|EISDIR|ENOENT)/,
    'it must be a file in a folder that you can write to. Name another with --db.',
  ],
  [/^SQLITE_NOTADB/, 'it is damaged, or is no SQLite database. It was left as it was: name another with --db.'],
  [
    /^SQLITE_CORRUPT/,
    'it is damaged. It was left as it was: restore a copy, try `sqlite3 FILE .recover`, or name another with --db.',
  ],
  [/^SQLITE_(?:BUSY|LOCKED)/, 'another program has it locked. Close that and run again.'],
];

/** The database itself, one of its side files, or a folder above it. */
const isPartOf = (database: string, path: string) =>
  path === database ||
  path.startsWith(`${database}-`) ||
  path.startsWith(`${database}.`) ||
  database.startsWith(path + sep);

/** Puts an error of SQLite, or one about the database's files, into the user's terms. Any other is returned as it is. */
export function explainStoreError(error: unknown, path: string): unknown {
  const { code = '', path: failed } = (error ?? {}) as NodeJS.ErrnoException;
  if (!/^SQLITE_/.test(code) && !(failed && isPartOf(path, failed))) return error;
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return cause ? new Failure(`Cannot use the database ${path}: ${cause}`) : error;
}
