import { appendFileSync, chmodSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProcess, tempDir } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { copyOfCcsleuth, fireInstalled, ingestNote, pluginFolder, readJson } from './installed.js';
import { Machine } from './support.js';

const MINUTE_MS = 60_000;

function installedFromCopy() {
  const machine = new Machine({ 'a.txt': 'one\n' });
  const session = new Session('earlier');
  session.prompt();
  session.save(machine.config);
  const copy = copyOfCcsleuth();
  const main = join(copy, 'dist/main.js');
  runProcess(['recorder', 'install', '--yes'], { env: { HOME: machine.home }, main });
  return { machine, copy, main };
}

/** Ends a turn, and gives the note once the update has ended. */
async function updated(machine, env) {
  fireInstalled(machine, 'Stop', env);
  await expect.poll(() => Object.keys(readJson(ingestNote(machine))).length, { timeout: 60_000 }).toBe(2);
  return readJson(ingestNote(machine));
}

const stored = (machine) => machine.json('sql', 'SELECT count(*) AS n FROM sessions', '--no-ingest')[0].n;
const problems = (machine) => machine.json('recorder', 'status').problems.join('\n');

test("a turn updates the user's own archive, whatever variables the project sets", async () => {
  const { machine } = installedFromCopy();
  const { succeededAt } = await updated(machine, { XDG_DATA_HOME: machine.project });
  expect(stored(machine)).toBe(1);
  expect(existsSync(join(machine.project, 'ccsleuth'))).toBe(false);
  expect(machine.json('recorder', 'status').archive_updated_at).toBe(succeededAt);
});

test('the update runs at the lowest priority, and status and doctor give its failure', async () => {
  const { machine, main } = installedFromCopy();
  put(main, "throw new Error('Priority ' + require('os').getPriority());");
  await updated(machine);
  const stopped = 'The archive has stopped keeping itself current. Its last update failed: Error: Priority 19.';
  expect(problems(machine)).toContain(stopped);
  expect(JSON.stringify(machine.json('doctor'))).toContain(stopped);
  machine.text('recorder', 'install', '--yes');
  expect(problems(machine)).toBe('');
});

test.each([
  ['Stop', 59 * MINUTE_MS],
  ['SessionEnd', -MINUTE_MS],
])('%s starts no update where one has run lately or is waiting', (event, agoMs) => {
  const machine = new Machine();
  machine.text('recorder', 'install', '--yes');
  const note = { startsAt: Date.now() - agoMs };
  put(ingestNote(machine), JSON.stringify(note));
  fireInstalled(machine, event);
  expect(readJson(ingestNote(machine))).toEqual(note);
});

test('an upgrade of ccsleuth reaches the plugin, but a second ccsleuth leaves it alone', async () => {
  const { machine, copy } = installedFromCopy();
  const hook = () => readFileSync(join(pluginFolder(machine), 'ccsleuth/hook/main.js'), 'utf8');
  appendFileSync(join(copy, 'dist/hook/main.js'), '// Newer.');
  await updated(machine);
  expect(hook()).toContain('// Newer.');
  machine.text('ingest');
  expect(hook()).toContain('// Newer.');
});

test('a ccsleuth that has moved is found on the PATH, and remembered', async () => {
  const { machine, copy } = installedFromCopy();
  const [moved, bin] = [join(tempDir(), 'moved'), tempDir()];
  renameSync(copy, moved);
  chmodSync(join(moved, 'dist/main.js'), 0o755);
  symlinkSync(join(moved, 'dist/main.js'), join(bin, 'ccsleuth'));
  await updated(machine, { PATH: `${bin}:${machine.env.PATH}` });
  expect(stored(machine)).toBe(1);
  expect(problems(machine)).toBe('');
});

test('once ccsleuth is gone, status and the overview say so before any update has failed', () => {
  const { machine, copy, main } = installedFromCopy();
  rmSync(copy, { recursive: true });
  const told = (...args) => JSON.parse(machine.attemptWith({ PATH: '/usr/bin' }, ...args, '--json').stdout);
  const stopped = [expect.stringContaining(`stopped keeping itself current. ccsleuth is no longer at ${main}`)];
  expect(told('recorder', 'status').problems).toEqual(stopped);
  expect(told().recorder.problems).toEqual(stopped);
});
