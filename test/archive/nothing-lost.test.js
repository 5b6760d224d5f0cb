import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { archiveOf, run, start, tempDir, workspace } from '../support/cli.js';
import { jsonl, put, Session } from '../support/session.js';
import { busySession, dump, forkOf, PLACE_COLUMNS } from '../support/stories.js';

const seed = 20_260_902;
/** `checkpoints` is left out: a restore really does fail once the backups are gone. */
const REPORTS = [
  [],
  ['edits'],
  ['rewinds'],
  ['rewinds', 'last'],
  ['findings'],
  ['sessions'],
  ['session'],
  ['blame', 'b.txt'],
  ['inflation'],
  ['cost', '--month', '2026-09'],
];

function family() {
  const parent = busySession();
  const fork = forkOf(parent, 'fork');
  fork.prompt();
  fork.bash('rm a.txt');
  parent.records.splice(3, 0, 'a line that is no record');
  return [parent, fork, busySession('rival', { start: '2026-09-01T10:00:05Z' })];
}

function once(dir, options) {
  const { db, text } = archiveOf(dir);
  text('ingest');
  return dump(db, options);
}

test('pieces cut at any byte, in any order and read twice, give the same rows as one run', () => {
  const { dir } = workspace(...family());
  const expected = once(dir);
  expect(expected.rewinds).toHaveLength(2);
  const paths = readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile())
    .sort();
  const contents = paths.map((path) => readFileSync(path));
  const shares = fc.array(fc.option(fc.double({ min: 0, max: 1, noNaN: true }), { freq: 3 }), {
    minLength: paths.length,
    maxLength: paths.length,
  });
  const evenly = fc.array(fc.nat(1000), { minLength: paths.length, maxLength: paths.length });

  const property = fc.property(fc.array(fc.tuple(shares, evenly), { minLength: 2, maxLength: 3 }), (rounds) => {
    const { db, text } = archiveOf(dir);
    const written = paths.map(() => -1);
    for (const path of paths) rmSync(path);
    for (const [present, thousandths] of [...rounds, [paths.map(() => 1), paths.map(() => 1000)]]) {
      for (const [index, path] of paths.entries()) {
        const length = Math.floor((contents[index].length * thousandths[index]) / 1000);
        if (present[index] === null || length <= written[index]) continue;
        put(path, contents[index].subarray(0, length));
        written[index] = length;
      }
      text('ingest');
    }
    text('ingest');
    expect(dump(db)).toEqual(expected);
  });
  fc.assert(property, { seed, numRuns: 8, endOnFailure: true });
});

test('a half-written last line waits, and a grown file is read from where it stopped', () => {
  const session = busySession();
  const { files, json, values } = workspace(session);
  const whole = readFileSync(files[0]);
  put(files[0], whole.subarray(0, -40));
  expect(json('ingest').problems).toBe(0);
  const turns = values('SELECT count(*) FROM turns')[0];
  put(files[0], whole);
  expect(json('ingest')).toMatchObject({
    files_read: 1,
    bytes_read: Buffer.byteLength(jsonl(session.records.slice(-1))),
  });
  expect(values('SELECT count(*) FROM turns')).toEqual([turns + 1]);
  expect(json('ingest')).toMatchObject({ files_read: 0, sessions_updated: 0 });
});

const LARGE_SESSIONS = 120;

/** Enough bytes for worker threads, and for a run to last long enough to be caught. */
function largeFolder() {
  const sessions = Array.from({ length: LARGE_SESSIONS }, (_, index) => {
    const session = busySession(`large ${index}`, {
      project: `/p/${index % 50}`,
      start: new Date(Date.UTC(2026, 8, 1, index)).toISOString(),
    });
    session.bash('cat log', { result: { stdout: 'x'.repeat(450_000) } });
    return session;
  });
  return workspace(...sessions).dir;
}
let large;

test('after kill -9 at any moment, the next run ends with the same rows', async () => {
  large ??= largeFolder();
  const began = performance.now();
  const expected = once(large);
  const duration = performance.now() - began;
  expect(expected.rewinds).toHaveLength(LARGE_SESSIONS);
  const signals = [];
  for (const moments of fc.sample(fc.array(fc.integer({ min: 5, max: 95 }), { minLength: 2, maxLength: 2 }), {
    seed,
    numRuns: 3,
  })) {
    const { db, text } = archiveOf(large);
    for (const percent of moments) {
      const { child, ended } = start(['ingest', '--dir', large, '--db', db]);
      await setTimeout((duration * percent) / 100);
      child.kill('SIGKILL');
      signals.push((await ended).signal);
    }
    text('ingest');
    expect(dump(db)).toEqual(expected);
  }
  expect(signals).toContain('SIGKILL');
});

test('runs at the same time all succeed', async () => {
  large ??= largeFolder();
  const { db } = archiveOf(large);
  const ends = await Promise.all([1, 2, 3].map(() => start(['ingest', '--dir', large, '--db', db]).ended));
  expect(ends.map((end) => end.status)).toEqual([0, 0, 0]);
  expect(dump(db)).toEqual(once(large));
});

test('Ctrl-C ends quietly', async () => {
  large ??= largeFolder();
  const { db } = archiveOf(large);
  const { child, ended } = start(['ingest', '--dir', large, '--db', db]);
  while (!existsSync(db)) await setTimeout(5);
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: null, signal: 'SIGINT', stderr: '' });
});

test('deleted transcripts and backups change no report, nor does deriving again without them', () => {
  const { dir, db, json, files } = workspace(...family());
  // A session's summary quotes its transcript, and of a folder named with --dir no copy is kept.
  const reports = () => REPORTS.map((report) => ({ ...json(...report), summary: undefined }));
  const [before, rows] = [reports(), dump(db)];
  rmSync(files[0]);
  expect(json('rewinds')).toEqual(before[2]);
  for (const name of readdirSync(dir)) rmSync(join(dir, name), { recursive: true });
  expect(reports()).toEqual(before);

  const archive = new Database(db);
  archive.exec(
    "UPDATE settings SET value = 'older' WHERE name = 'derived_by'; DELETE FROM derived_findings; UPDATE derived_rewinds SET verdict = 'safe'",
  );
  archive.close();
  expect(json('ingest').sessions_updated).toBe(3);
  expect(dump(db)).toEqual(rows);
});

test('a file that is moved, copied, shrunk or rewritten is neither doubled nor dropped', () => {
  const [session] = family();
  const { dir, db, files, text, values } = workspace(session);
  const rows = () => [text('ingest'), dump(db, { without: PLACE_COLUMNS })][1];
  const expected = rows();
  const moved = join(dir, 'projects', 'moved.jsonl');
  renameSync(files[0], moved);
  expect(rows()).toEqual(expected);
  expect(values('SELECT DISTINCT source_file FROM tool_calls WHERE agent_id IS NULL')).toEqual([moved]);

  const good = session.records.filter((record) => typeof record !== 'string');
  const sound = { ...expected, ingest_problems: [] };
  put(moved, jsonl(good.slice(8)));
  expect(rows()).toEqual(sound);
  put(moved, jsonl(good));
  cpSync(join(dir, 'projects'), join(dir, 'projects-copy'), { recursive: true });
  renameSync(join(dir, 'projects-copy'), join(dir, 'projects', 'copy'));
  expect(rows()).toEqual(sound);

  const other = new Session('unrelated');
  other.prompt('x'.repeat(50_000));
  put(moved, jsonl(other.records));
  expect(values('SELECT count(*) FROM prompts')).toEqual([5]);
});

test("a named folder's database is kept apart from the user's own", () => {
  const [home, mine, theirs] = [tempDir(), busySession('mine'), busySession('theirs')];
  mine.save(join(home, '.claude'));
  const sessions = (...args) =>
    JSON.parse(run(['sql', 'SELECT session_id FROM sessions', '--json', ...args], { env: { HOME: home } }).stdout);
  expect(sessions('--dir', workspace(theirs).dir)).toEqual([{ session_id: theirs.id }]);
  expect(sessions('--demo').length).toBeGreaterThan(10);
  expect(sessions()).toEqual([{ session_id: mine.id }]);
});
