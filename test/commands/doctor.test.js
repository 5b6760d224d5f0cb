import { mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { run, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';

const sonic = (value) => ({ env: { CLAUDE_CODE_THRIFTY_SONIC: value } });
const hook = (matcher, command = 'lint', args) => ({ matcher, hooks: [{ type: 'command', command, args }] });

/** The settings were last changed on 15 September. `steered` gives each session's start and whether it was. */
function examine(settings, { env = {}, steered = { '2026-09-01': true }, args = ['--json'], from = '.' } = {}) {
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
    server: join(dir, 'remote-settings.json'),
    dropIn: join(managed, 'managed-settings.d/10-team.json'),
    hidden: join(managed, 'managed-settings.d/.swap.json'),
    subfolder: join(project, 'web/.claude/settings.local.json'),
  };
  const texts = Object.entries(settings).map(([level, values]) => [
    paths[level],
    typeof values === 'string' ? values : JSON.stringify(values),
  ]);
  for (const [path, text] of texts) utimesSync(put(path, text), new Date('2026-09-15'), new Date('2026-09-15'));
  for (const folder of ['.git', 'web', 'tree']) mkdirSync(join(project, folder), { recursive: true });
  put(join(project, 'tree/.git'), `gitdir: ${project}/.git/worktrees/tree`);
  const result = run(['doctor', '--dir', dir, '--db', db, '--managed-settings', managed, ...args], {
    cwd: join(project, from),
    env,
  });
  for (const [path, text] of texts) expect(readFileSync(path, 'utf8')).toBe(text);
  const check = (name) => JSON.parse(result.stdout).rows.find((row) => row.check === name);
  return { ...result, paths, check };
}

test.each([
  ['unset', {}, {}, 'risk', 'is not set'],
  ['unset, and never needed', {}, { steered: { '2026-09-01': false } }, 'note', 'none of the stored sessions'],
  ['none', { user: sonic('none') }, {}, 'risk', 'counts as unset'],
  ['disabled in the environment', {}, { env: sonic('disabled').env }, 'risk', 'counts as unset'],
  ['off in the environment alone', {}, { env: sonic('0').env }, 'note', 'started from such a shell'],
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
])('the variable that turns Bash-first off: %s', (_, settings, options, status, words) => {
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
  [[hook('Edit', 'node', ['a.js']), hook('Bash', 'node', ['b.js'])], true],
  [[hook('Edit', 'node', ['a.js']), hook('Bash', 'node', ['a.js'])], false],
  [[hook('Edit|Write|Bash')], false],
  [[hook('*'), hook('Read'), hook('(')], false],
])('hooks %j miss Bash edits: %s', (groups, misses) => {
  const found = examine({ project: { hooks: { PreToolUse: groups } } }).check('edit-only-hook');
  expect(found?.message.includes('have 1 such edit') ?? false).toBe(misses);
});

test.each([
  [undefined, 'note'],
  [7, 'risk'],
  [400, 'ok'],
])('cleanupPeriodDays of %s is %s', (cleanupPeriodDays, status) => {
  expect(examine({ user: { cleanupPeriodDays } }).check('cleanup').status).toBe(status);
});

test.each([0, -1, 1.5, '90'])('a cleanupPeriodDays of %j is invalid, and is no period', (cleanupPeriodDays) => {
  const { status, message } = examine({ user: { cleanupPeriodDays } }).check('cleanup');
  expect([status, message]).toEqual(['risk', expect.stringContaining('rejects it as invalid')]);
  expect(message).not.toContain('deletes');
});

const MERGE = { managedSourcesBehavior: 'merge' };
const days = (cleanupPeriodDays) => ({ cleanupPeriodDays });

test.each([
  ['a drop-in comes before the managed file', { dropIn: days(3), managed: days(4) }, '.', 'is 3'],
  ['a hidden drop-in is ignored', { hidden: days(3), managed: days(4) }, '.', 'is 4'],
  ["the server's settings come first", { server: days(2), managed: days(4), user: days(90) }, '.', 'is 2'],
  ['they replace the managed file', { server: { model: 'a' }, managed: days(4), user: days(90) }, '.', 'is 90'],
  ['unless they are empty', { server: {}, managed: days(4) }, '.', 'is 4'],
  [
    'or only say how sources combine',
    { server: { managedSourcesBehavior: 'first-wins' }, managed: days(4) },
    '.',
    'is 4',
  ],
  ['or ask for a merge', { server: { model: 'a', ...MERGE }, managed: days(4), user: days(90) }, '.', 'is 4'],
  ['in which they still win', { server: { ...days(2), ...MERGE }, managed: days(4) }, '.', 'is 2'],
  [
    'the managed file cannot ask for one',
    { server: { model: 'a' }, managed: { ...days(4), ...MERGE }, user: days(90) },
    '.',
    'is 90',
  ],
  ["the repository's local file holds in a subfolder", { local: days(5), user: days(90) }, 'web', 'is 5'],
  ['and in a worktree', { local: days(5), user: days(90) }, 'tree', 'is 5'],
  ["a subfolder's own local file still counts", { subfolder: days(6), local: {} }, 'web', 'is 6'],
  ["the shared file is only the starting folder's", { project: days(5), user: days(90) }, 'web', 'is 90'],
])('%s', (_, settings, from, words) => {
  expect(examine(settings, { from }).check('cleanup').message).toContain(`cleanupPeriodDays ${words} in`);
});

test("offers no edit to the copy of the server's settings", () => {
  const found = examine({ server: days(2) }).check('cleanup');
  expect(found).toMatchObject({ file: null, paste: null, message: expect.stringContaining('administrator') });
});

const NO_CHECKPOINTS = { CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING: '1' };

test.each([
  [{ user: { fileCheckpointingEnabled: false } }, {}, 'risk'],
  [{ user: { fileCheckpointingEnabled: false }, local: { fileCheckpointingEnabled: true } }, {}, undefined],
  [{ user: { fileCheckpointingEnabled: true, env: NO_CHECKPOINTS } }, {}, 'risk'],
  [{ server: { env: { OTHER: '1' } }, dropIn: { env: NO_CHECKPOINTS } }, {}, 'risk'],
  [
    { server: { env: { CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING: '0' } }, managed: { env: NO_CHECKPOINTS } },
    {},
    undefined,
  ],
  [{}, NO_CHECKPOINTS, 'risk'],
  [{}, {}, undefined],
])('checkpoints under %j and the environment %j: %s', (settings, env, status) => {
  expect(examine(settings, { env }).check('checkpoints')?.status).toBe(status);
});

test('says whether the recorder is firing', () => {
  const HOME = tempDir();
  const config = join(HOME, '.claude');
  const env = { HOME, CLAUDE_CONFIG_DIR: config };
  const session = new Session('quiet');
  session.prompt();
  const transcript = session.save(config);
  utimesSync(transcript, new Date('2026-01-01'), new Date('2026-01-01'));
  const recorder = () => {
    const { stdout } = run(['doctor', '--json', '--managed-settings', HOME], { env, cwd: HOME });
    const { status, message } = JSON.parse(stdout).rows.find(({ check }) => check === 'recorder');
    return `${status}: ${message}`;
  };
  expect(recorder()).toMatch(/^note: The recorder is not installed/);
  expect(run(['recorder', 'install', '--yes'], { env }).status).toBe(0);
  expect(recorder()).toMatch(/^ok: .*starts with the next/);
  const later = new Date(Date.now() + 60_000);
  utimesSync(transcript, later, later);
  expect(recorder()).toMatch(/^risk: .*has run without it/);
  expect(examine({}).check('recorder')).toBeUndefined();
});

test('names a session that could not be analysed, however many lines could not be read', () => {
  const session = new Session('stuck');
  session.prompt();
  session.bash('ls');
  const { dir, db, text, values } = workspace(session);
  put(join(dir, 'projects/a/a.jsonl'), `${readFileSync(session.save(dir), 'utf8')}${'{broken\n'.repeat(20)}`);
  const [id] = values('SELECT session_id FROM sessions');
  // No transcript is known to make the analysis throw, so a stored fact is spoiled instead.
  const database = new Database(db);
  database.exec("UPDATE session_keys SET stale = 1; UPDATE fact_results SET detail = '{'");
  database.close();
  const page = text('doctor', '--format', 'plain', '--managed-settings', dir);
  expect(page).toContain('1 session could not be analysed. 20 lines or files could not be read.');
  expect(page).toContain(`session ${id} could not be analysed`);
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

const ON_EDIT = { hooks: { PostToolUse: [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'lint' }] }] } };

test.each([
  [{ managed: { allowManagedHooksOnly: true }, user: ON_EDIT }, false],
  [{ managed: { disableAllHooks: true, ...ON_EDIT } }, false],
  [{ managed: ON_EDIT, user: { disableAllHooks: true } }, true],
])('only hooks that run are checked: %j', (settings, isChecked) => {
  expect(examine(settings).check('edit-only-hook') !== undefined).toBe(isChecked);
});
