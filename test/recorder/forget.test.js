// What is held outside the database: the snapshots, and the copies that `recover --apply` saves.
import { cpSync, existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { gitThat, LiveSession, Machine } from './support.js';

function twoSessions() {
  const machine = new Machine({ '.env': 'secret\n' });
  const [first, second] = ['first', 'second'].map((name) => new LiveSession(machine, { name }));
  const prompt = first.turn('Rotate the key', () => first.bash('echo rotated > .env'));
  second.turn('Look');
  return { machine, first, second, prompt };
}

/** Claude Code is opened there, and closed with no prompt. */
async function openAndClose(machine) {
  machine.fire('SessionStart', { source: 'startup' });
  await expect.poll(() => machine.journal().length, { timeout: 20_000 }).toBe(1);
  machine.fire('SessionEnd');
}

/** A run of `--apply` that replaced one file. */
function savedRun(machine, name, { file = '.env', daysOld = 0, ...manifest } = {}) {
  const folder = join(machine.data, 'replaced', name);
  put(join(folder, 'files', file), 'secret\n');
  put(
    join(folder, 'manifest.json'),
    JSON.stringify({ project: machine.project, files: [{ name: file }], ...manifest }),
  );
  const then = new Date(Date.now() - daysOld * 24 * 60 * 60 * 1000);
  utimesSync(folder, then, then);
}

const runsOf = ({ data }) => (existsSync(join(data, 'replaced')) ? readdirSync(join(data, 'replaced')) : []);

test("forget removes a session's journal and the contents that only it saw", () => {
  const { machine, first, second } = twoSessions();
  machine.text('forget', first.id, '--yes');
  expect(machine.held('secret\n', 'rotated\n')).toEqual(['rotated\n']);
  expect([first, second].map(({ id }) => existsSync(machine.journalFile(id)))).toEqual([false, true]);
  expect(machine.rows(`SELECT count(*) FROM fact_journal WHERE entry LIKE '%${first.id}%'`)).toEqual(['0']);
});

test('with a broken git it fails and loses nothing, and a whole project can still be forgotten', () => {
  const { machine, first } = twoSessions();
  Object.assign(machine.env, gitThat('echo broken >&2; exit 1'));
  expect(machine.attempt('forget', first.id, '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/broken/),
  });
  expect([machine.held('secret\n', 'rotated\n').length, machine.rows('SELECT count(*) FROM sessions')]).toEqual([
    2,
    ['2'],
  ]);
  machine.text('forget', '--project', 'shop', '--yes');
  expect(existsSync(machine.kept)).toBe(false);
});

test("forget on a copy leaves the real history alone, and removes that copy's own saved files", () => {
  const { machine, first } = twoSessions();
  machine.text('ingest');
  const [archive, copy, link] = [join(machine.data, 'archive.db'), join(tempDir(), 'copy.db'), join(tempDir(), 'l.db')];
  cpSync(archive, copy);
  savedRun(machine, 'real', { session: first.id });
  savedRun(machine, 'of-the-copy', { session: first.id, database: copy });
  expect(machine.text('forget', first.id, '--db', copy, '--yes')).toContain('not your own archive');
  machine.text('forget', '--project', 'shop', '--dir', machine.config, '--yes');
  machine.text('forget', '--before', '2099-01', '--demo', '--yes');
  expect([machine.held('secret\n'), machine.journal(first.id).length, runsOf(machine)]).toEqual([
    ['secret\n'],
    4,
    ['real'],
  ]);

  symlinkSync(archive, link);
  machine.text('forget', first.id, '--db', link, '--yes');
  expect([machine.held('secret\n'), runsOf(machine)]).toEqual([[], []]);
});

test('forget --project removes a project that was opened with no prompt, and its worktrees, but no other', async () => {
  const machine = new Machine({ '.env': 'secret\n' });
  const [worktree, other] = ['shop/.claude/worktrees/fix', 'shop-2'].map((name) => machine.inProject(name, { a: 'a' }));
  await Promise.all([machine, worktree, other].map(openAndClose));
  machine.text('forget', '--project', 'shop', '--before', '2020', '--yes');
  expect(machine.held('secret\n')).toEqual(['secret\n']);
  expect(machine.json('forget', '--project', '.', '--yes').totals).toMatchObject({ sessions: 0, recorded_only: 2 });
  expect([machine, worktree, other].map(({ kept }) => existsSync(kept))).toEqual([false, false, true]);
  for (const folder of ['journals', 'hook-states']) expect(readdirSync(join(machine.store, folder))).toHaveLength(1);
});

test("a session with no prompt goes with the project's last", async () => {
  const { machine, first, second } = twoSessions();
  await openAndClose(machine);
  machine.text('forget', first.id, '--yes');
  expect(machine.journal()).toHaveLength(2);
  machine.text('forget', second.id, '--yes');
  expect(existsSync(machine.kept)).toBe(false);
});

test("forget removes the copies saved for that session or project, and no other's", () => {
  const { machine, first, second, prompt } = twoSessions();
  machine.text('recover', '--prompt', prompt, '--apply', '--yes');
  savedRun(machine, 'first', { session: first.id, file: 'any' });
  savedRun(machine, 'second', { session: second.id });
  savedRun(machine, 'unnamed');
  savedRun(machine, 'unnamed-other-file', { file: 'b.txt' });
  savedRun(machine, 'elsewhere', { project: '/work/elsewhere' });
  machine.text('forget', first.id, '--yes');
  expect(runsOf(machine)).toEqual(['elsewhere', 'second', 'unnamed-other-file']);
  machine.text('forget', '--project', 'shop', '--yes');
  expect(runsOf(machine)).toEqual(['elsewhere']);
  machine.text('forget', '--project', 'elsewhere', '--yes');
  expect(runsOf(machine)).toEqual([]);
});

test.each([
  ['sessions', ['new', 'of-0.1.0']],
  ['recorder prune', ['new', 'of-0.1.0']],
  ['recorder prune --days 0', []],
  ['recorder uninstall --yes', []],
  ['recorder uninstall --yes --keep-snapshots', ['new', 'of-0.1.0', 'old']],
])('with no recorder, `%s` leaves the saved copies %j', (command, left) => {
  const machine = new Machine();
  machine.sh(`rm -r ${machine.data}/recorder`);
  savedRun(machine, 'new', { daysOld: 13, database: 'archive.db' });
  savedRun(machine, 'old', { daysOld: 15, database: 'archive.db' });
  savedRun(machine, 'of-0.1.0', { daysOld: 15 });
  machine.text(...command.split(' '));
  expect([runsOf(machine), existsSync(machine.store)]).toEqual([left, false]);
});
