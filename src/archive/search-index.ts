// The full-text index. It has one entry a session, and only tells which sessions can hold a word: `search` then reads
// those. It stores no text of its own, and is built by the first search, so ingest does not pay for it.
import type { Database } from './connect.js';

const hasIndex = (db: Database): boolean =>
  db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'search_index'").get() !== undefined;

/** Takes a session out of the index, given its key. Call it whenever the session is derived again. */
export function unindexSession(db: Database, key: number): void {
  if (hasIndex(db)) db.prepare('DELETE FROM search_index WHERE rowid = ?').run(key);
}

/**
 * Removes the whole index. Call it before rewriting the file to be rid of some text: FTS5 only marks an entry as
 * deleted, and keeps its tokens until some later merge.
 */
export function dropSearchIndex(db: Database): void {
  db.exec('DROP TABLE IF EXISTS search_index');
}
