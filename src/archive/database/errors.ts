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

/** Puts an error of SQLite or the file system into the user's terms. Any other is returned as it is. */
export function explainStoreError(error: unknown, path: string): unknown {
  const code = (error as NodeJS.ErrnoException | null)?.code ?? '';
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return cause ? new Failure(`Cannot use the database ${path}: ${cause}`) : error;
}
