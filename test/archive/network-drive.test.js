// The program is told that every folder is on NFS. SQLite and the files are real.
import { execFile } from 'node:child_process';
import { copyFileSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { claim } from '../../src/archive/database/claim.js';
import { inTransactions } from '../../src/archive/database/transaction.js';
import { archiveOf, ENV, MAIN, tempDir, workspace } from '../support/cli.js';
import { put } from '../support/session.js';
import { busySession, dump, folderHolds } from '../support/stories.js';

const NFS = `data:text/javascript,import fs from "node:fs"; fs.statfsSync = () => ({ type: 0x6969 });`;

function onNfs({ dir, db }, ...args) {
  return new Promise((resolve) => {
    const command = ['--import', NFS, MAIN, ...args, '--dir', dir, '--db', db];
    execFile(process.execPath, command, { env: ENV }, (error, _, stderr) => resolve([error?.code ?? 0, stderr]));
  });
}

function journalOf(path) {
  const db = new Database(path);
  const mode = db.pragma('journal_mode', { simple: true });
  db.close();
  return mode;
}

const filesBeside = (db) => readdirSync(dirname(db)).sort();
const claimFromElsewhere = (db) => put(join(dirname(db), `.${basename(db)}-claim.0123456789ab.1.cafe`), '.');

const onLinux = test.skipIf(process.platform !== 'linux');

onLinux('a first run with worker threads gives the same rows, with no shared memory', async () => {
  const sessions = Array.from({ length: 401 }, (_, index) => busySession(`s${index}`, { project: `/p${index}` }));
  const remote = workspace(...sessions);
  const local = archiveOf(remote.dir);
  local.text('ingest');
  expect(await onNfs(remote, 'ingest')).toEqual([0, '']);
  expect(filesBeside(remote.db)).toEqual(['test.db', 'test.db-lock']);
  expect([journalOf(remote.db), journalOf(local.db)]).toEqual(['delete', 'wal']);
  expect(dump(remote.db)).toEqual(dump(local.db));
});

test('without a log, workers can read while the writer has changed more than its cache holds', async () => {
  const path = join(tempDir(), 'plain.db');
  const writer = new Database(path).exec('CREATE TABLE t (bytes); PRAGMA cache_size = 10');
  const reader = new Database(path, { timeout: 0 });
  const count = () => reader.prepare('SELECT count(*) FROM t').pluck().get();
  await inTransactions(writer, () => {
    writer.exec('INSERT INTO t VALUES (zeroblob(1000000))');
    expect(count()).toBe(0);
  });
  expect(count()).toBe(1);
  for (const db of [writer, reader]) db.close();
});

onLinux('a database that has a write-ahead log loses it, and keeps what only the log held', async () => {
  const old = workspace(busySession());
  old.text('ingest');
  const crashing = new Database(old.db).exec("CREATE VIEW only_in_the_log AS SELECT 'here' AS word");
  const moved = archiveOf(old.dir);
  for (const ending of ['', '-wal', '-shm']) copyFileSync(old.db + ending, moved.db + ending);
  crashing.close();
  expect(await onNfs(moved, 'edits')).toEqual([0, '']);
  expect(filesBeside(moved.db)).toEqual(['test.db', 'test.db-lock']);
  expect(journalOf(moved.db)).toBe('delete');
  expect(dump(moved.db)).toEqual({ ...dump(old.db), only_in_the_log: ['{"word":"here"}'] });
});

onLinux('forget leaves no text there', async () => {
  const session = busySession();
  session.prompt('About the aardvark');
  const space = workspace(session, busySession('other'));
  await onNfs(space, 'ingest');
  expect(folderHolds(space.db, 'aardvark')).toBe(true);
  expect(await onNfs(space, 'forget', session.id, '--yes')).toEqual([0, '']);
  expect(folderHolds(space.db, 'aardvark')).toBe(false);
});

onLinux("a run leaves the file alone until another machine's claim has expired", async () => {
  const space = workspace(busySession());
  const other = claimFromElsewhere(space.db);
  const ended = onNfs(space, 'ingest');
  await vi.waitFor(() => statSync(space.db), 60_000);
  await setTimeout(1500);
  expect(statSync(space.db).size).toBe(0);
  const longAgo = new Date(Date.now() - 61_000);
  utimesSync(other, longAgo, longAgo);
  expect(await ended).toEqual([0, expect.stringContaining('Waiting for another ccsleuth')]);
  expect(filesBeside(space.db)).toEqual(['test.db', 'test.db-lock']);
  expect(dump(space.db).sessions).toHaveLength(1);
});

test('the runs of one machine share a claim, unless each is to have its own', async () => {
  const path = join(tempDir(), 'file');
  const unheard = () => {};
  const releases = [await claim(path, 'machine', unheard), await claim(path, 'machine', unheard)];
  const alone = claim(path, 'run', unheard);
  expect(await Promise.race([alone, setTimeout(100, 'waiting')])).toBe('waiting');
  for (const release of releases) release();
  (await alone)();
  expect(filesBeside(path)).toEqual([]);
});
