import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tempDir, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';

const { dir, db, text, attempt } = workspace(busySession());

test.each([
  [['rewnds'], 'Did you mean "rewinds"?'],
  [['edits', '--sinse', '7d'], 'Did you mean --since?'],
  [['edits', '--by', 'year'], 'Allowed choices'],
  [['edits', '--format', 'html'], 'Allowed choices'],
  [['edits', '--since', '01/02/2026'], 'ambiguous'],
  [['edits', '--since', '2026-10', '--until', '2026-09'], 'later than'],
  [['edits', '--timezone', 'Mars/Olympus'], 'Unknown time zone'],
  [['findings', '--limit', 'many'], 'whole number'],
  [['--check', 'edits'], 'does not apply'],
  [['schema'], "unknown option '--dir'"],
  [['explain'], "unknown option '--dir'"],
  [['team', 'exports'], "unknown option '--dir'"],
  [['recorder', 'prune'], "unknown option '--dir'"],
  [['blame'], 'missing required argument'],
])('%j is bad usage', (args, message) => {
  expect(attempt(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('options may come before the command', () => {
  expect(run(['--json', '--dir', dir, 'edits', '--db', db]).stdout).toBe(text('edits', '--json'));
});

test('--out writes what would be printed', () => {
  const path = join(tempDir(), 'report.md');
  expect(text('edits', '--format', 'md', '--out', path)).toBe('');
  expect(readFileSync(path, 'utf8')).toBe(text('edits', '--format', 'md'));
  expect(attempt('edits', '--out', join(path, 'below'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cannot write --out'),
  });
});

test('with no transcripts it says where it looked, and --check does not pass', () => {
  const env = { HOME: tempDir() };
  expect(run([], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(`${env.HOME}/.claude\n[^]*--demo`),
  });
  expect(run(['rewinds', '--check'], { env }).status).toBe(1);
  expect(run(['--dir', '/no/such/folder'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such file or folder'),
  });
});

test.runIf(process.platform === 'linux')('CLAUDE_CONFIG_DIR takes a list, and XDG_DATA_HOME holds the archive', () => {
  const env = { CLAUDE_CONFIG_DIR: `${dir}, ${workspace(busySession('second')).dir}`, XDG_DATA_HOME: tempDir() };
  expect(JSON.parse(run(['ingest', '--json'], { env }).stdout)).toMatchObject({
    sessions: 2,
    database: join(env.XDG_DATA_HOME, 'ccsleuth/archive.db'),
  });
});

test.each([
  ['darwin', 'Library/Application Support/ccsleuth/archive.db'],
  ['win32', 'AppData/Local/ccsleuth/Data/archive.db'],
])('told that it is on %s, it keeps the archive in %s', (platform, path) => {
  const HOME = tempDir();
  const pretend = `data:text/javascript,Object.defineProperty(process, "platform", { value: "${platform}" })`;
  expect(JSON.parse(run(['ingest', '--json'], { env: { HOME }, node: ['--import', pretend] }).stdout).database).toBe(
    join(HOME, path),
  );
});

test('a progress bar shows on a terminal once a second has passed', () => {
  const slowTerminal =
    'data:text/javascript,process.stderr.isTTY = true; let now = 0; performance.now = () => (now += 2000)';
  const stderrOf = (node) => run(['ingest', '--dir', dir, '--db', join(tempDir(), 'x.db')], { node }).stderr;
  expect([stderrOf(['--import', slowTerminal]), stderrOf([])]).toEqual([expect.stringMatching(/Reading .* \d+%/), '']);
});

test("days are cut in the system's time zone unless --timezone names another", () => {
  const query = "SELECT local_day('2026-07-01T06:30:00.000Z') AS day, :since AS since";
  const ask = (...options) => {
    const args = ['sql', query, '--since', '2026-07-01', '--json', '--dir', dir, '--db', db, ...options];
    return JSON.parse(run(args, { env: { TZ: 'America/Los_Angeles' } }).stdout);
  };
  expect(ask()).toEqual([{ day: '2026-06-30', since: '2026-07-01T07:00:00.000Z' }]);
  expect(ask('--timezone', 'Asia/Kolkata')).toEqual([{ day: '2026-07-01', since: '2026-06-30T18:30:00.000Z' }]);
});
