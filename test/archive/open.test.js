import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { ENV, MAIN, ROOT, run, tempDir, workspace } from '../support/cli.js';
import { lacks } from '../support/manual.js';
import { put } from '../support/session.js';
import { busySession, dump } from '../support/stories.js';

function ingested() {
  const space = workspace(busySession());
  space.text('ingest');
  return space;
}

function change(path, sql) {
  new Database(path).exec(sql).close();
}

function expectRefusal({ db, attempt }, message) {
  const before = readFileSync(db);
  const { status, stderr } = attempt('edits');
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toContain(db);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(db).equals(before)).toBe(true);
}

test("someone else's SQLite file is left as it was", () => {
  const space = workspace(busySession());
  change(space.db, 'CREATE TABLE recipes (name)');
  expectRefusal(space, /another program's database/);
  expect(readdirSync(dirname(space.db))).toEqual(['test.db']);
});

test('a file that is no database is left as it was', () => {
  const space = workspace(busySession());
  put(space.db, 'Dear diary, '.repeat(100));
  expectRefusal(space, /no SQLite database/);
});

test('a damaged database is left as it was', () => {
  const space = ingested();
  put(space.db, readFileSync(space.db).fill(0xab, 4096));
  expectRefusal(space, /is damaged/);
});

test('a database from a newer release is left as it was', () => {
  const space = ingested();
  change(space.db, 'PRAGMA user_version = 999');
  expectRefusal(space, /newer ccsleuth/);
});

test('a full disk loses nothing, and the next run catches up', () => {
  const space = ingested();
  const before = dump(space.db);
  for (let index = 0; index < 150; index++) busySession(`more ${index}`, { project: `/p${index}` }).save(space.dir);
  const limited = [
    '-c',
    'ulimit -f 100; exec "$@"',
    'sh',
    process.execPath,
    MAIN,
    'ingest',
    '--dir',
    space.dir,
    '--db',
    space.db,
  ];
  const { status, stderr } = spawnSync('sh', limited, { env: ENV, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('the disk is full')]);
  expect(dump(space.db)).toEqual(before);
  expect(space.json('ingest').sessions).toBe(151);
});

/** A copy of the built package that shares its dependencies. */
function packageCopy() {
  const folder = tempDir();
  for (const name of ['dist', 'migrations', 'queries', 'data', 'package.json'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return { folder, main: join(folder, 'dist/main.js') };
}

test('a read-only folder gets a clear message', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ccsleuth-read-only-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o555);
  // Root may write anywhere, so it gives that up once the program is loaded.
  const drop = `data:text/javascript,import fs from "node:fs"; import { syncBuiltinESMExports as sync } from "node:module";
    const { mkdirSync } = fs; fs.mkdirSync = (...a) => (process.getuid() || process.setuid(65534), mkdirSync(...a)); sync();`;
  const { status, stderr } = run(['edits', '--demo', '--db', join(folder, 'x.db')], { node: ['--import', drop] });
  expect([status, stderr]).toEqual([1, expect.stringContaining('read-only')]);
  expect(readdirSync(folder)).toEqual([]);
});

/** Root may write anywhere, unless it gives up that right. */
const AS_A_USER = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];

test.skipIf(AS_A_USER.length > 0 && lacks('setpriv'))('a database in a read-only folder answers, unchanged', () => {
  const { db, dir, text } = ingested();
  const expected = text('rewinds');
  // As an earlier release would have left it.
  change(db, "UPDATE settings SET value = 'older' WHERE name = 'derived_by'; DELETE FROM derived_rewinds");
  const before = readFileSync(db);
  chmodSync(dirname(db), 0o555);
  onTestFinished(() => chmodSync(dirname(db), 0o755));
  const env = { ...ENV, TMPDIR: tempDir() };
  function attempt(...args) {
    const [program, ...rest] = [...AS_A_USER, process.execPath, MAIN, ...args, '--dir', dir, '--db', db];
    return spawnSync(program, rest, { env, encoding: 'utf8' });
  }
  expect(attempt('rewinds', '--no-ingest')).toMatchObject({ status: 0, stdout: expected, stderr: '' });
  expect(attempt('rewinds')).toMatchObject({ stdout: expected, stderr: expect.stringContaining('not stored') });
  for (const command of [['ingest'], ['forget', 'last', '--yes']])
    expect(attempt(...command)).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
  expect([readFileSync(db).equals(before), readdirSync(env.TMPDIR)]).toEqual([true, []]);
});

test('the database and its side files are for their owner alone', () => {
  const { db, dir, text } = ingested();
  const reader = new Database(db);
  reader.prepare('SELECT * FROM sessions').all();
  busySession('another').save(dir);
  text('ingest');
  const modes = readdirSync(dirname(db)).map((name) => [name, statSync(join(dirname(db), name)).mode & 0o777]);
  reader.close();
  expect(modes).toEqual(['', '-lock', '-shm', '-wal'].map((suffix) => [`test.db${suffix}`, 0o600]));
});

test('a migration is made on a database that was copied first, and a failed one changes nothing', () => {
  const { db } = ingested();
  const before = dump(db);
  const { folder, main } = packageCopy();
  const migrate = (sql) =>
    [put(join(folder, 'migrations/900-next.sql'), sql), run(['edits', '--db', db, '--no-ingest'], { main })][1];
  expect(migrate('DROP VIEW turns; SELECT nonsense;').status).toBe(1);
  expect(dump(db)).toEqual(before);

  expect(migrate('CREATE VIEW added AS SELECT 1 AS one;').status).toBe(0);
  expect(dump(db)).toEqual({ ...before, added: ['{"one":1}'] });
  const copy = `${db}.v${readdirSync(join(ROOT, 'migrations')).length}.bak`;
  expect([dump(copy), statSync(copy).mode & 0o777]).toEqual([before, 0o600]);
});

const V12 = ['12.11.1', 'install'];
const V13 = ['13.2.0', 'build-release'];

/** Runs ccsleuth with a stand-in for better-sqlite3, on a Node that has this version of the Node-API. */
function runWithDriver(version, source, nodeApi) {
  const { folder, main } = packageCopy();
  const driver = join(folder, 'dist/node_modules/better-sqlite3');
  put(join(driver, 'index.js'), source);
  put(join(driver, 'package.json'), JSON.stringify({ version }));
  const node = [
    '--import',
    `data:text/javascript,Object.defineProperty(process.versions, "napi", { value: "${nodeApi}" })`,
  ];
  expect(run(['explain', 'bash-edit'], { main, node }).status).toBe(0);
  const { dir, db } = workspace(busySession());
  return { driver, ...run(['edits', '--dir', dir, '--db', db], { main, node }) };
}

test.each([
  ['is not built', 'Could not locate the bindings file.', ...V12],
  ['was built for another version of Node', 'compiled against NODE_MODULE_VERSION 1', ...V12],
  ['needs newer system libraries (GLIBC_2.34)', "libc.so.6: version `GLIBC_2.34' not found", ...V13],
])('a native module that %s gets its remedy', (cause, message, version, script) => {
  const { driver, status, stderr } = runWithDriver(version, `throw new Error(${JSON.stringify(message)})`, 10);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).toContain(`npm run ${script} --prefix "${driver}"`);
});

test('better-sqlite3 13 is not loaded on a Node that it would crash', () => {
  const { status, stderr } = runWithDriver('13.2.0', 'process.abort()', 9);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Use Node 22.14')]);
});

test('--no-ingest makes no database', () => {
  const db = join(tempDir(), 'absent.db');
  expect(run(['edits', '--no-ingest', '--db', db])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no database'),
  });
  expect(existsSync(db)).toBe(false);
});
