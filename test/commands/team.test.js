import { copyFileSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { archiveOf, ROOT, run, runProcess, tempDir, workspace } from '../support/cli.js';
import { busySession, forkOf } from '../support/stories.js';
import {
  dearSession,
  expectSameAsSqlite,
  exportAs,
  exportOverlappingTeam,
  nearly,
  PORTABLE_QUERY,
  team,
  teamJson,
  withPrompt,
} from './team-support.js';

let folder;
let everything;
beforeAll(() => {
  ({ folder, everything } = exportOverlappingTeam());
});

function copyOfExports(name = 'copy') {
  const copy = join(tempDir(), name);
  cpSync(folder, copy, { recursive: true });
  const spend = join(copy, 'v1/spend/month=2026-11');
  const bobsSpend = join(
    spend,
    readdirSync(spend).find((file) => file.startsWith('bob')),
  );
  return { copy, bobsSpend };
}

test.each([
  [['--month', '2026-11']],
  [['--since', '2026-11-01', '--until', '2026-11-20', '--timezone', 'Asia/Kolkata']],
])('DuckDB gives the totals, factors and savings that SQLite gives, with %j', (options) => {
  expectSameAsSqlite(folder, everything, ...options);
});

test('each machine has a row, and the rows add up to the total', () => {
  const { rows, totals, month } = teamJson(folder);
  expect(month).toBe('2026-11');
  // Cy's are the four turns of the fork, and the one that Cy added to the shared session.
  expect(rows.find((row) => row.machine === "cy's 机器")).toMatchObject({ cost_usd: 125, turns: 5, prompts: 2 });
  expect(rows.find((row) => row.machine === 'bob@desk')).toMatchObject({
    previous_usd: 25,
    bash_first_sessions: 1,
    unsafe_rewinds: 1,
    stale: false,
    incomplete: false,
  });
  expect(rows.reduce((sum, row) => sum + row.cost_usd, 0)).toBeCloseTo(totals.cost_usd, 6);
});

test('a session that two machines each took further keeps the work of both', () => {
  const exports = tempDir();
  exportAs('old', exports, withPrompt(dearSession('moved', 1), 2));
  const moved = dearSession('moved', 1).wait(3600);
  // A record more, so that the next prompt has another id than the one on the old machine.
  moved.add({ type: 'attachment', attachment: { type: 'todo' } });
  exportAs('new', exports, withPrompt(moved, 4));
  expect(teamJson(exports).totals).toMatchObject({ sessions: 1, prompts: 3, turns: 7, cost_usd: 175 });
});

test("a fork on another machine does not count its parent's edits and rewinds again", () => {
  const exports = tempDir();
  const parent = busySession('parent');
  const alone = exportAs('ann', exports, parent);
  exportAs('bob', exports, withPrompt(forkOf(parent, 'fork', { start: '2026-09-03T10:00:00Z' }), 1));
  expect(teamJson(exports).totals).toMatchObject({ bash_edits: 1, tool_edits: 2, rewinds: 1, sessions: 2 });
  for (const table of ['findings', 'file_changes', 'tool_calls']) {
    const count = `SELECT count(*) AS n FROM ${table}`;
    expect(teamJson(exports, '--sql', count), table).toEqual(alone.sql(count));
  }
});

test('two machines with one label are both counted, and the review says that they share it', () => {
  const exports = tempDir();
  exportAs('root@box', exports, dearSession('first', 1));
  exportAs('root@box', exports, dearSession('second', 2));
  expect(teamJson(exports).rows).toMatchObject([{ machine: 'root@box', cost_usd: 75, exports: 2, incomplete: false }]);
  expect(team(exports).stdout).toContain('More than one database has exported as root@box');
});

test('a label stays text in a spreadsheet and in a page', () => {
  const exports = tempDir();
  exportAs(`=cmd|'<script>x</script>'`, exports, dearSession('one', 1));
  expect(team(exports, '--format', 'csv').stdout).toContain(`\n'=cmd|`);
  expect(team(exports, '--format', 'csv', '--sql', 'SELECT machine FROM turns').stdout).toContain(`\n'=cmd|`);
  const html = team(exports, '--format', 'html').stdout;
  expect([html.includes('&lt;script&gt;x'), html.includes('<script>x')]).toEqual([true, false]);
});

test('--sql sees each turn once, and only reads', () => {
  expect(teamJson(folder, '--sql', PORTABLE_QUERY)).toEqual(nearly(everything.sql(PORTABLE_QUERY)));
  const target = tempDir();
  for (const sql of [`COPY turns TO '${target}/x.csv'`, 'SELECT 1; DROP VIEW turns', `ATTACH '${target}/x.db'`])
    expect(team(folder, '--sql', sql)).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
  expect(readdirSync(target)).toEqual([]);
  expect(team(folder, '--sql', 'SELECT nope FROM turns').stderr).toMatch(/^SQL error: .*nope/);
});

test("--sql prints DuckDB's own types", () => {
  const sql = "SELECT 9007199254740993 AS big, DATE '2026-11-01' AS day, [1::BIGINT, 2] AS list, true AS yes";
  expect(team(folder, '--sql', sql, '--format', 'csv').stdout).toBe(
    'big,day,list,yes\n9007199254740993,2026-11-01T00:00:00.000Z,"[1,2]",true\n',
  );
});

test('the review fits a terminal, and comes as CSV and HTML', () => {
  const page = team(folder).stdout;
  expect(page).toMatch(/^Across 3 machines, November 2026 /);
  expect(page).toMatch(/3 turns ran on models without a price/);
  expect(page).toMatch(/1 subagent in November 2026 has no transcript.*4,000\s+tokens/s);
  expect(page.split('\n').filter((line) => line.length > 80 && !line.startsWith('  '))).toEqual([]);
  expect(team(folder, '--format', 'csv').stdout).toMatch(/^machine,cost_usd,previous_usd,.*\ncy's 机器,125,0,/);
  expect(team(folder, '--format', 'html').stdout).toMatch(/<title>Claude Code team review.*<svg.*bob@desk/s);
});

test('a machine that stopped exporting is warned of only in the reviews that may lack its work', () => {
  const exports = tempDir();
  exportAs('ann', exports, dearSession('ann', 1));
  const { dir, db } = workspace(dearSession('dee', 1, { start: '2026-03-10T10:00:00Z' }));
  const inApril = `data:text/javascript,const Real = Date; globalThis.Date = class extends Real {
    constructor(...given) { super(...given); if (given.length === 0) this.setFullYear(2026, 3, 15); } }`;
  const exported = run(['export', exports, '--dir', dir, '--db', db, '--as', 'dee'], { node: ['--import', inApril] });
  expect(exported.stderr).toBe('');
  const deeIn = (month) => teamJson(exports, '--month', month).rows.find((row) => row.machine === 'dee');
  expect(deeIn('2026-03')).toMatchObject({ cost_usd: 25, stale: false });
  expect(deeIn('2026-05')).toMatchObject({ stale: true });
  expect(deeIn('2026-06')).toBeUndefined();
  expect(team(exports, '--month', '2026-04').stdout).toContain('Warning: dee last exported more than 7 days ago');
});

test('work that several machines hold shows on each of them, and counts once', () => {
  const exports = tempDir();
  const moved = dearSession('moved', 2);
  exportAs('ann', exports, moved, dearSession('own', 1));
  for (const machine of ['bob', 'cy']) exportAs(machine, exports, moved);
  const { rows, totals } = teamJson(exports);
  expect(totals).toMatchObject({ cost_usd: 75, shared_usd: 50 });
  expect(rows.map((row) => [row.machine, row.cost_usd, row.shared_usd])).toEqual([
    ['ann', 75, 50],
    ['bob', 0, 50],
    ['cy', 0, 50],
  ]);
  expect(team(exports, '--by', 'machine').stdout).toContain('$50.00 under ann is also on bob');
  expect(team(exports, '--by', 'machine', '--format', 'csv').stdout).toMatch(/,shared_usd\n.*\nbob,0,.*,50\n/);
});

test.each(['model', 'agent', 'skill', 'day', 'session', 'entrypoint', 'tool'])('--by %s has the rows of cost', (by) => {
  const options = ['--by', by, '--month', '2026-11', '--timezone', 'Asia/Kathmandu'];
  const dollars = ({ rows }) =>
    Object.fromEntries(rows.filter((row) => row.cost_usd).map((row) => [row.group, row.cost_usd]));
  expect(dollars(teamJson(folder, ...options))).toEqual(nearly(dollars(everything.json('cost', ...options))));
});

test.each(['machine', 'repository', 'project', 'branch', 'window'])('--by %s adds up to the bill', (by) => {
  const { rows, totals } = teamJson(folder, '--by', by);
  expect(rows.reduce((sum, row) => sum + row.charge_usd, 0)).toBeCloseTo(totals.cost_usd, 2);
});

test('a chargeback holds no home path, even from an export with text', () => {
  const exports = tempDir();
  workspace(dearSession('one', 1)).text('export', exports, '--with-text', '--as', 'ann');
  expect(team(exports, '--by', 'project', '--format', 'csv').stdout).toMatch(/^group,.*\n~\/shop,25,/);
});

test('--check finds the shift that cost finds, and passes where there is none', () => {
  const [samples, ofSamples] = [archiveOf(join(ROOT, 'samples')), tempDir()];
  samples.text('export', ofSamples);
  const { status, stdout } = team(ofSamples, '--check', '--json');
  expect([status, JSON.parse(stdout).shifts]).toEqual([3, nearly(samples.json('cost').shifts)]);
  const exports = tempDir();
  exportAs('ann', exports, dearSession('one', 1));
  expect(team(exports, '--check')).toMatchObject({ status: 0, stdout: expect.stringContaining('The data starts on') });
  expect(team(exports, '--check', '--month', '2025-01').status).toBe(1);
});

test("a sync tool's extra files change nothing, whatever the folder is called", () => {
  const { copy, bobsSpend } = copyOfExports("it's [all] *");
  copyFileSync(bobsSpend, bobsSpend.replace(/\.parquet$/, ' (conflicted copy).parquet'));
  copyFileSync(bobsSpend, bobsSpend.replace(/\/bob/, '/._bob'));
  expect(teamJson(copy).rows).toEqual(nearly(teamJson(folder).rows));
});

test('a file that is missing or cut short is named', () => {
  const { copy, bobsSpend } = copyOfExports();
  truncateSync(bobsSpend, 200);
  expect(team(copy)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(bobsSpend) });
  rmSync(bobsSpend);
  expect(teamJson(copy).rows.flatMap((row) => (row.incomplete ? row.machine : []))).toEqual(['bob@desk']);
  expect(team(copy).stdout).toContain('Warning: The files of bob@desk do not hold');
});

test.each(['sessions', 'prompts', 'savings', 'edit_counts', 'rewinds'])(
  '%s that a sync has not yet brought',
  (table) => {
    const { copy } = copyOfExports();
    const month = join(copy, `v1/${table}/month=2026-11`);
    const annsFile = readdirSync(month).find((file) => file.startsWith('ann'));
    rmSync(join(month, annsFile));
    expect(teamJson(copy).rows.flatMap((row) => (row.incomplete ? row.machine : []))).toEqual(['ann@laptop']);
  },
);

test('a folder with no export, or one of a newer layout, is explained', () => {
  const empty = tempDir();
  expect(team(empty)).toMatchObject({ status: 1, stderr: expect.stringContaining(`ccsleuth export ${empty}`) });
  mkdirSync(join(empty, 'v2'));
  expect(team(empty).stderr).toContain('layout v2');
  expect(team(join(empty, 'nope'))).toMatchObject({ status: 1, stderr: expect.stringContaining('no such file') });
});

test('without DuckDB it gives the command that installs it', () => {
  const install = tempDir();
  cpSync(join(ROOT, 'dist'), join(install, 'dist'), { recursive: true });
  for (const name of ['package.json', 'data', 'migrations']) symlinkSync(join(ROOT, name), join(install, name));
  expect(runProcess(['team', folder], { main: join(install, 'dist/main.js') })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/npm install --global "@duckdb\/node-api@\S*\d/),
  });
});
