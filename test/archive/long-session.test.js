// The effects of a long session's commands are kept between runs. The rows must not show it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { archiveOf, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { dump } from '../support/stories.js';

function longSession(options) {
  const session = new Session('long', options);
  session.prompt();
  for (let call = 0; call < 1000; call++) session.bash(call % 100 ? 'ls' : `echo ${call} > out${call}.txt`);
  return session;
}

function expectSameAsFresh({ dir, db, text }) {
  const fresh = archiveOf(dir);
  for (const ingest of [text, fresh.text]) ingest('ingest');
  expect(dump(db)).toEqual(dump(fresh.db));
}

const LAST_CHANGE = 'SELECT path FROM file_changes ORDER BY ts DESC LIMIT 1';

test('a result that arrives later, and a script that is rewritten, change what a kept command did', () => {
  const session = longSession();
  session.write('fix.sh', 'touch first.txt');
  const running = session.call('Bash', { command: 'sh fix.sh' });
  const space = workspace(session);
  const EVIDENCE = `SELECT evidence FROM file_changes WHERE call_id = '${running}'`;
  expect(space.values(EVIDENCE)).toEqual(['possible']);
  const archive = new Database(space.db);
  expect(archive.prepare('SELECT count(*) FROM derived_kept_effects').pluck().get()).toBe(1);
  archive.close();

  session.result(running, { stdout: '' });
  session.save(space.dir);
  expect(space.values(EVIDENCE)).toEqual(['inferred']);
  expectSameAsFresh(space);

  put(space.files[0], readFileSync(space.files[0], 'utf8').replaceAll('first.txt', 'second.txt'));
  expect(space.values(LAST_CHANGE)).toEqual(['/home/ann/shop/second.txt']);
  expectSameAsFresh(space);
});

test('a project that turns up later is read', () => {
  const project = join(tempDir(), 'shop');
  const session = longSession({ project });
  session.bash('make gen');
  const space = workspace(session);
  expect(space.values(LAST_CHANGE)).toEqual([null]);

  put(join(project, 'Makefile'), 'gen:\n\tdate > stamp.txt\n');
  session.reply();
  session.save(space.dir);
  expect(space.values("SELECT count(*) FROM file_changes WHERE path LIKE '%stamp.txt'")).toEqual([1]);
});
