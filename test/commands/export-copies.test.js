// Exports from a database that knows less than the folder. Each turn costs $25.
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { filesOf } from '../../src/commands/export/layout.js';
import { VIEW_TABLES } from '../../src/commands/export/tables.js';
import { archiveOf, start, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { busySession, forkOf } from '../support/stories.js';
import { DEAR, dearSession, exportAs, teamJson, withPrompt } from './team-support.js';

/** A copy of the database as it is now, on a machine whose transcripts are gone. */
function copyOf({ db }) {
  const copy = archiveOf(tempDir());
  copyFileSync(db, copy.db);
  return copy;
}

function exportMore(archive, folder, ...sessions) {
  for (const session of sessions) session.save(archive.dir);
  return archive.json('export', folder, '--as', 'ann');
}

async function rowsIn(folder, table) {
  const read = (path) => parquetReadObjects({ file: new Uint8Array(readFileSync(path)).buffer });
  return (await Promise.all(filesOf(folder, table).map(read))).flat();
}

const dollarsIn = async (folder) => (await rowsIn(folder, 'spend')).reduce((sum, row) => sum + row.cost_usd, 0);
const everyRow = (folder) => Promise.all(VIEW_TABLES.map(({ name }) => rowsIn(folder, name)));

/** Since the backup, one prompt has gone on, one session was rewound, and two were added, one in a new month. */
function restored() {
  const folder = tempDir();
  const [goesOn, rewound] = [dearSession('goes on', 1), dearSession('rewound', 1)];
  const target = rewound.prompt('Try this');
  rewound.reply();
  const live = exportAs('ann', folder, goesOn, rewound);
  const backup = copyOf(live);
  goesOn.reply();
  withPrompt(rewound.rewind(target), 1);
  exportMore(
    live,
    folder,
    goesOn,
    rewound,
    dearSession('later', 2),
    busySession('old', { start: '2026-09-01T10:00:00Z' }),
  );
  return { folder, live, backup, goesOn };
}

test('a database restored from a backup changes no row, and adds its own work', async () => {
  const { folder, backup } = restored();
  const before = await everyRow(folder);
  expect(backup.json('export', folder).totals).toMatchObject({ sessions_kept: 4, files_removed: 0 });
  expect(await everyRow(folder)).toEqual(before);

  exportMore(backup, folder, dearSession('after the restore', 1));
  expect(backup.json('export', folder).totals.files_written).toBe(1);
  const review = teamJson(folder, '--month', '2026-11');
  expect(review.rows).toMatchObject([{ machine: 'ann', cost_usd: 200, sessions: 4, exports: 1, incomplete: false }]);
});

test('a session that went on with no further turn stays as it was exported', async () => {
  const folder = tempDir();
  const session = dearSession('ends in a command', 1);
  const call = session.call('Bash', { command: 'ls' });
  const live = exportAs('ann', folder, session);
  const backup = copyOf(live);
  session.result(call, { stdout: 'a', stderr: '' });
  exportMore(live, folder, session);
  backup.text('export', folder);
  expect(await rowsIn(folder, 'tool_calls')).toMatchObject([{ outcome: 'ok' }]);
});

test('what the restored database forgets goes, with the part that it never had', async () => {
  const { folder, backup, goesOn } = restored();
  const before = await dollarsIn(folder);
  backup.text('forget', goesOn.id, '--yes');
  backup.text('export', folder);
  expect(await dollarsIn(folder)).toBeCloseTo(before - 50, 6);
  expect((await everyRow(folder)).flat().filter((row) => row.session_id === goesOn.id)).toEqual([]);
});

test('rows that stay lose their text unless it is asked for', async () => {
  const { folder, live, backup } = restored();
  const texts = async () => (await rowsIn(folder, 'prompts')).flatMap((row) => row.text ?? []);
  live.text('export', folder, '--with-text');
  const all = await texts();
  expect(all).toContain('Try this');
  backup.text('export', folder, '--with-text');
  expect(await texts()).toEqual(all);
  backup.text('export', folder);
  expect(await texts()).toEqual([]);
});

test('two copies that each took a session further keep both parts, also when they export at once', async () => {
  const folder = tempDir();
  const one = exportAs('ann', folder, dearSession('shared', 1));
  const other = copyOf(one);
  withPrompt(dearSession('shared', 1), 2).save(one.dir);
  const elsewhere = dearSession('shared', 1);
  // Records are numbered, so this gives the next ones other ids.
  const skipped = elsewhere.records.length;
  withPrompt(elsewhere, 2);
  const end = elsewhere.records.length;
  withPrompt(elsewhere, 4).records.splice(skipped, end - skipped);
  elsewhere.save(other.dir);
  const runs = [one, other].map(({ dir, db }) => start(['export', folder, '--as', 'ann', '--dir', dir, '--db', db]));
  expect((await Promise.all(runs.map(({ ended }) => ended))).map(({ status }) => status)).toEqual([0, 0]);
  for (const copy of [one, other, one]) {
    expect(await dollarsIn(folder)).toBe(175);
    copy.text('export', folder);
  }
  expect(await rowsIn(folder, 'sessions')).toHaveLength(1);
});

test('a copy does not speak for the label of another', async () => {
  const folder = tempDir();
  const one = exportAs('ann', folder, dearSession('first', 1));
  const other = copyOf(one);
  dearSession('second', 2).save(other.dir);
  other.text('export', folder, '--as', 'bob');
  const ofBob = async () => (await rowsIn(folder, 'exports')).filter(({ machine }) => machine === 'bob');
  const before = await ofBob();
  one.text('export', folder);
  expect(await ofBob()).toEqual(before);
  expect(teamJson(folder).rows).toMatchObject([
    { machine: 'bob', cost_usd: 50, incomplete: false },
    { machine: 'ann', cost_usd: 25, incomplete: false },
  ]);
});

test("prompts that turn out to be another session's count once, and go when that is forgotten", async () => {
  const parent = dearSession('parent', 2);
  const fork = withPrompt(forkOf(parent, 'fork', { start: '2026-11-12T10:00:00Z', usage: DEAR }), 1);
  const [counted, forgotten] = [tempDir(), tempDir()];
  const archive = exportAs('ann', counted, fork);
  archive.text('export', forgotten);
  exportMore(archive, counted, parent);
  expect(await dollarsIn(counted)).toBe(75);
  archive.text('forget', parent.id, '--with-copies', '--yes');
  archive.text('export', forgotten);
  expect(await dollarsIn(forgotten)).toBe(25);
});

test('new prices reach every row that the database holds', async () => {
  const folder = tempDir();
  const archive = exportAs('ann', folder, dearSession('one', 2));
  const prices = put(`${tempDir()}/prices.json`, '{"models": {"claude-opus-5": {"output": 10}}}');
  archive.text('export', folder, '--prices', prices);
  expect(await dollarsIn(folder)).toBe(20);
});

test.each(['turns', 'spend'])(
  'a damaged file of %s is replaced only by a database that lacks nothing',
  async (table) => {
    const { folder, live, backup } = restored();
    const before = await everyRow(folder);
    const file = put(filesOf(folder, table).at(-1), 'PAR1');
    expect(backup.attempt('export', folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(file) });
    expect(readFileSync(file, 'utf8')).toBe('PAR1');
    live.text('export', folder);
    expect(await everyRow(folder)).toEqual(before);
  },
);

test("a sync tool's conflicted copy goes once the database has all that it holds", () => {
  const { folder, live, backup } = restored();
  const file = filesOf(folder, 'spend').at(-1);
  const conflicted = file.replace(/\.parquet$/, ' (conflicted copy).parquet');
  copyFileSync(file, conflicted);
  backup.text('export', folder);
  expect(existsSync(conflicted)).toBe(true);
  expect(teamJson(folder).rows).toMatchObject([{ cost_usd: 175, incomplete: false }]);
  live.text('export', folder);
  expect(existsSync(conflicted)).toBe(false);
});
