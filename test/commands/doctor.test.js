import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';

const sonic = (value) => ({ env: { CLAUDE_CODE_THRIFTY_SONIC: value } });
const hook = (matcher, command = 'lint') => ({ matcher, hooks: [{ type: 'command', command }] });

/** The settings were last changed on 15 September. `steered` gives each session's start and whether it was. */
function examine(settings, { env = {}, steered = { '2026-09-01': true }, args = ['--json'] } = {}) {
  const [project, managed] = [tempDir(), tempDir()];
  const sessions = Object.entries(steered).map(([start, bashFirst]) => {
    const session = new Session(start, { start, bashFirst, project });
    session.prompt();
    session.bash('echo x > a.txt');
    return session;
  });
  const { dir, db } = workspace(...sessions);
  const paths = {
    managed: join(managed, 'managed-settings.json'),
    local: join(project, '.claude/settings.local.json'),
    project: join(project, '.claude/settings.json'),
    user: join(dir, 'settings.json'),
  };
  const texts = Object.entries(settings).map(([level, values]) => [
    paths[level],
    typeof values === 'string' ? values : JSON.stringify(values),
  ]);
  for (const [path, text] of texts) utimesSync(put(path, text), new Date('2026-09-15'), new Date('2026-09-15'));
  const result = run(['doctor', '--dir', dir, '--db', db, '--managed-settings', managed, ...args], {
    cwd: project,
    env,
  });
  for (const [path, text] of texts) expect(readFileSync(path, 'utf8')).toBe(text);
  const check = (name) => JSON.parse(result.stdout).rows.find((row) => row.check === name);
  return { ...result, paths, check };
}

test.each([
  ['unset', {}, {}, 'risk', 'is not set'],
  ['unset, and never needed', {}, { steered: { '2026-09-01': false } }, 'note', 'No stored session had it'],
  ['none', { user: sonic('none') }, {}, 'risk', 'counts as unset'],
  ['disabled in the environment', {}, { env: sonic('disabled').env }, 'risk', 'counts as unset'],
  ['off in the environment alone', {}, { env: sonic('0').env }, 'note', 'only clients started from a shell'],
  ['off, with no session since', { user: sonic('0') }, {}, 'ok', 'none shows yet'],
  [
    'off, and not steered since',
    { user: sonic('False') },
    { steered: { '2026-09-01': true, '2026-09-20': false } },
    'ok',
    'it worked',
  ],
  ['off, yet steered since', { user: sonic('off') }, { steered: { '2026-09-20': true } }, 'risk', 'has not worked'],
  [
    "on in the project, over the user's",
    { user: sonic('0'), project: sonic('1') },
    {},
    'risk',
    '.claude/settings.json',
  ],
  [
    'off in the local file, over the project',
    { local: sonic('no'), project: sonic('1') },
    {},
    'ok',
    'settings.local.json',
  ],
  [
    'on in the managed file, over all',
    { managed: sonic('yes'), local: sonic('0') },
    {},
    'risk',
    'managed-settings.json',
  ],
])('the steering override %s', (_, settings, options, status, words) => {
  const found = examine(settings, options).check('bash-first');
  expect(found).toMatchObject({ status, message: expect.stringContaining(words) });
  if (status !== 'ok') expect(JSON.parse(`{${found.paste}}`)).toEqual(sonic('0'));
});

test('disableAutoMode is no fix', () => {
  const settings = { permissions: { disableAutoMode: 'disable' } };
  expect(examine({ user: settings }).check('disable-auto-mode').status).toBe('risk');
  expect(examine({ user: { ...settings, ...sonic('0') } }).check('disable-auto-mode')).toBeUndefined();
});

test("bashEditDiffEnabled counts only in the user's or the managed file", () => {
  const on = { bashEditDiffEnabled: true };
  const { check, paths } = examine({ project: on, user: {} });
  expect(check('bash-edit-diff')).toMatchObject({ file: paths.user, paste: '"bashEditDiffEnabled": true' });
  expect(examine({ project: on, user: on }).check('bash-edit-diff')).toBeUndefined();
});

test.each([
  [[hook('Edit|Write')], true],
  [[hook('(Multi)?Edit.*')], true],
  [[hook('Edit|Write'), hook('Bash', 'other')], true],
  [[hook('Edit|Write'), hook('Bash')], false],
  [[hook('Edit|Write|Bash')], false],
  [[hook('*'), hook('Read'), hook('(')], false],
])('hooks %j miss Bash edits: %s', (groups, misses) => {
  const found = examine({ project: { hooks: { PreToolUse: groups } } }).check('edit-only-hook');
  expect(found?.message.includes('1 Bash edit in the stored history') ?? false).toBe(misses);
});

test.each([
  [undefined, 'note'],
  [7, 'risk'],
  [400, 'ok'],
])('cleanupPeriodDays of %s is %s', (cleanupPeriodDays, status) => {
  expect(examine({ user: { cleanupPeriodDays } }).check('cleanup').status).toBe(status);
});

test('prints no other value, even from a broken file', () => {
  const user = { model: 'walrus', env: { NOTE: 'walrus' }, hooks: { PostToolUse: [hook('Edit', 'walrus')] } };
  const { stdout, stderr, status } = examine(
    { user, project: '{\n"key": walrus}' },
    { args: ['--show-secrets', '--check', '--format', 'plain'] },
  );
  expect([status, stdout]).toEqual([3, expect.stringContaining('is not valid JSON')]);
  expect(stdout + stderr).not.toContain('walrus');
});
