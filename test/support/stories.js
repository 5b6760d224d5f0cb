// Sessions and comparisons that several test files share.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { jsonl, Session } from './session.js';

/** A session with one of nearly everything: an edit, Bash edits, a subagent, a `!` command and a rewind. */
export function busySession(name = 'busy', options = {}) {
  const session = new Session(name, { files: { 'a.txt': 'one\n', 'b.txt': 'two\n', 'c.txt': 'three\n' }, ...options });
  session.prompt('Have a look, 見てください');
  session.bash('sed -n 1,20p a.txt');
  session.reply();
  const target = session.prompt('Change all three');
  session.edit('a.txt', 'one', 'uno');
  session.bash('sed -i s/two/dos/ b.txt', { writes: { 'b.txt': 'dos\n' } });
  session.subagent('The third', () => session.edit('c.txt', 'three', 'tres'));
  session.reply();
  session.shell('touch d.txt', { 'd.txt': '' });
  session.rewind(target).prompt('Start again');
  session.reply();
  return session;
}

/** A fork: the parent's records so far under a new session id, ready to go on. */
export function forkOf(parent, name, options = {}) {
  const fork = new Session(name, { start: new Date(parent.now + 60_000).toISOString(), ...options });
  for (const record of JSON.parse(`[${jsonl(parent.records).trim().split('\n')}]`)) {
    if (record.uuid) fork.add({ ...record, sessionId: fork.id });
    else fork.records.push(record.sessionId ? { ...record, sessionId: fork.id } : record);
  }
  return fork;
}

/** What the database of format 1 in test/release was made from. */
export function fixtureSessions() {
  const session = busySession('fixture', { bashFirst: true, diffs: true });
  const fork = forkOf(session, 'fixture fork');
  fork.prompt('Go another way');
  fork.bash('cat > e.txt <<END\nfive\nEND');
  session.rewind(null, { code: false, conversation: false }).records.push('no record');
  return [session, fork];
}

/** Whether the word is anywhere in the bytes of the database, of its side files or of its copies. */
export const folderHolds = (db, word) =>
  readdirSync(dirname(db)).some((name) => readFileSync(join(dirname(db), name)).includes(word));

/** The columns that say where a record lies, which differ between copies of one transcript. */
export const PLACE_COLUMNS = ['source_file', 'source_line', 'record_file', 'record_line', 'result_line'];

/** Every row of every public view, in a fixed order. */
export function dump(path, { without = [] } = {}) {
  const db = new Database(path, { readonly: true });
  const views = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'view' ORDER BY 1").pluck().all();
  const kept = (key, value) => (without.includes(key) ? undefined : value);
  const rowsOf = (view) =>
    db
      .prepare(`SELECT * FROM ${view}`)
      .all()
      .map((row) => JSON.stringify(row, kept))
      .sort();
  const rows = Object.fromEntries(views.map((view) => [view, rowsOf(view)]));
  db.close();
  return rows;
}
