// The full-text index. It has one entry a session, and only tells which sessions can hold a word: `search` then reads
// those. It keeps no text of its own, and the first search builds it, so ingest does not pay for it.
import type { Database } from './connect.js';

// Runs of three characters find any part of a word or a path, also in languages that put no spaces between words.
const CREATE_INDEX = `CREATE VIRTUAL TABLE IF NOT EXISTS search_index USING fts5(
  words, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1')`;

const NOT_INDEXED =
  'SELECT session, session_id FROM derived_sessions WHERE session NOT IN (SELECT rowid FROM search_index)';

const BETWEEN_WORDS = /[\s\0]+/;
const NOT_ASCII = /\P{ASCII}{2,}/gu;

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

/**
 * The ids of the sessions that, by the index, lack one of the words in `text`. A session that is not indexed yet is
 * never among them, so a search finds the same whatever state the index is in.
 */
export function sessionsLacking(db: Database, text: string): Set<string> {
  const tokens = text.split(BETWEEN_WORDS).flatMap(tokensOf);
  if (tokens.length === 0 || !hasIndex(db)) return new Set();
  const query = tokens.map((token) => `"${token.replaceAll('"', '""')}"`).join(' AND ');
  const select = db.prepare(
    `SELECT session_id FROM derived_sessions
     WHERE session IN (SELECT rowid FROM search_index) AND session NOT IN (SELECT rowid FROM search_index(?))`,
  );
  return new Set(select.pluck().all(query) as string[]);
}

/**
 * Adds the sessions that the index lacks. `textOf` must spell their text as `sessionsLacking` is given it. When the
 * database is read-only or another run is writing to it, this is left to a later search.
 */
export function indexSessions(db: Database, textOf: (sessionId: string) => string): void {
  if (hasIndex(db) && db.prepare(NOT_INDEXED).get() === undefined) return;
  const addMissing = db.transaction(() => {
    db.exec(CREATE_INDEX);
    const insert = db.prepare('INSERT INTO search_index (rowid, words) VALUES (?, ?)');
    for (const { session, session_id } of db.prepare(NOT_INDEXED).all() as { session: number; session_id: string }[]) {
      insert.run(BigInt(session), entryOf(textOf(session_id)));
    }
  });
  const usualWait = db.pragma('busy_timeout', { simple: true });
  db.pragma('busy_timeout = 0');
  try {
    addMissing.immediate();
  } catch (error) {
    if (!/^SQLITE_(?:BUSY|READONLY)/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  } finally {
    db.pragma(`busy_timeout = ${usualWait}`);
  }
}

/**
 * Each word once, between spaces. Japanese has many words of two characters, which are too short for a token, so each
 * such pair is added as a word: with the space before it, it has three.
 */
function entryOf(text: string): string {
  const pairs = (text.match(NOT_ASCII) ?? []).flatMap((run) => runsOf(run, 2));
  return ` ${[...new Set([...text.split(BETWEEN_WORDS), ...pairs])].join(' ')}`;
}

function tokensOf(word: string): string[] {
  return /^\P{ASCII}{2}$/u.test(word) ? [` ${word}`] : runsOf(word, 3);
}

/** `abc` and `bcd` are the runs of 3 in `abcd`. */
function runsOf(word: string, length: number): string[] {
  const characters = [...word];
  return characters.slice(length - 1).map((_, start) => characters.slice(start, start + length).join(''));
}
