// SQLite's REGEXP operator. JavaScript's own expressions can backtrack for hours; those of RE2 take linear time.
import { RE2JS, RE2JSException } from 're2js';
import type { Database } from '../../archive/database/connect.js';
import { Failure } from '../../failure.js';

export function addRegexp(db: Database): void {
  // A query nearly always tries one pattern on many rows.
  let last: RE2JS | undefined;
  db.function('regexp', { deterministic: true, safeIntegers: true }, (pattern: unknown, text: unknown) => {
    if (pattern === null || text === null) return null;
    if (last?.pattern() !== String(pattern)) last = compile(String(pattern));
    return last.test(String(text)) ? 1n : 0n;
  });
}

function compile(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new Failure(`SQL error: ${error.message}. REGEXP has RE2's syntax, without look-around or back-references.`);
  }
}
