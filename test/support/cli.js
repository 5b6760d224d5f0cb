// Runs the built CLI under a scratch home, so that no test can see the real one.
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { homeEnv } from './home.js';
import { runInThread } from './in-process.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/main.js');

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'ccsleuth-test-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const tempDir = () => mkdtempSync(join(scratch, 'd'));
const home = tempDir();
export const ENV = {
  PATH: process.env.PATH,
  HOME: home,
  TZ: 'UTC',
  ...(process.platform === 'win32' && homeEnv(home)),
};

/** A test that names another HOME gets all that goes with it. */
const withHome = (env) => ({ ...ENV, ...homeEnv(env.HOME ?? home), ...env });

/**
 * Returns `{ status, stdout, stderr }`. The program runs inside the test's own process, which spares starting Node,
 * unless the options are about the process itself: its stdin, its flags or its time zone.
 */
export function run(args, options = {}) {
  const { env = {}, cwd = scratch, ...others } = options;
  // On macOS the data folder goes by the home folder alone, which is looked up once, when the program is loaded.
  const needsOwnHome = process.platform === 'darwin' && 'HOME' in env;
  if (Object.keys(others).length > 0 || 'TZ' in env || needsOwnHome) return runProcess(args, options);
  return runInThread(args, { env: withHome(env), cwd });
}

/** Like `run`, but always in a process of its own. */
export function runProcess(args, { env = {}, main = MAIN, node = [], ...options } = {}) {
  const settings = { encoding: 'utf8', maxBuffer: 2 ** 30, cwd: scratch, env: withHome(env), ...options };
  return spawnSync(process.execPath, [...node, main, ...args], settings);
}

/** Starts the CLI; `ended` gives `{ status, signal, stderr }`. */
export function start(args) {
  const child = spawn(process.execPath, [MAIN, ...args], { env: ENV });
  let stderr = '';
  child.stderr.on('data', (data) => {
    stderr += data;
  });
  const ended = new Promise((resolve) => child.on('close', (status, signal) => resolve({ status, signal, stderr })));
  return { child, ended };
}

/** A config folder that holds the sessions, and a database of its own. */
export function workspace(...sessions) {
  const dir = tempDir();
  const files = sessions.map((session) => session.save(dir));
  return { ...archiveOf(dir), files };
}

/** Ways to run the CLI, each of which adds these options. */
function runnerWith(...options) {
  const attempt = (...args) => run([...args, ...options]);
  const text = (...args) => {
    const { status, stdout, stderr } = attempt(...args);
    if (status !== 0) throw new Error(`ccsleuth ${args.join(' ')} exited with ${status}: ${stderr}`);
    return stdout;
  };
  const json = (...args) => JSON.parse(text(...args, '--json'));
  return { attempt, text, json };
}

/** For the commands that read no transcripts. */
export const noArchive = runnerWith();

export function archiveOf(dir, db = join(tempDir(), 'test.db')) {
  const { attempt, text, json } = runnerWith('--dir', dir, '--db', db);
  const sql = (query) => json('sql', query);
  /** The first column of each row, or each row as a list when there are several. */
  const values = (query) =>
    sql(query)
      .map(Object.values)
      .map((row) => (row.length === 1 ? row[0] : row));
  return { dir, db, attempt, text, json, sql, values };
}
