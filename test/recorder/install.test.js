import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAIN, ROOT, runProcess, tempDir } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { copyOfCcsleuth, fireInstalled, pluginFolder, putOffIngest, readJson } from './installed.js';
import { Machine } from './support.js';

const OWN_SETTINGS = { model: 'opus', enabledPlugins: { 'lint@team': true }, hooks: { Stop: [] } };
const WITHOUT_SHELL = `
  const fs = require('node:fs');
  const { existsSync } = fs;
  fs.existsSync = (path) => path !== '/bin/sh' && existsSync(path);`;

const settingsFile = (machine) => join(machine.config, 'settings.json');

function installed(settings = OWN_SETTINGS) {
  const machine = new Machine({ 'a.txt': 'one\n' });
  put(settingsFile(machine), `${JSON.stringify(settings, null, '\t')}\n`);
  machine.text('recorder', 'install', '--yes');
  putOffIngest(machine);
  return machine;
}

test('install adds two entries and keeps the rest, and a second run changes nothing', () => {
  const machine = installed();
  const once = readFileSync(settingsFile(machine), 'utf8');
  expect(JSON.parse(once)).toEqual({
    ...OWN_SETTINGS,
    enabledPlugins: { 'lint@team': true, 'ccsleuth@ccsleuth': true },
    extraKnownMarketplaces: { ccsleuth: { source: { source: 'directory', path: pluginFolder(machine) } } },
  });
  machine.text('recorder', 'install', '--yes');
  expect(readFileSync(settingsFile(machine), 'utf8')).toBe(once);
});

test('uninstall gives the settings back byte for byte, and removes the plugin and the snapshots', () => {
  const machine = installed();
  fireInstalled(machine, 'Stop');
  const notes = put(join(machine.config, 'plugins/known_marketplaces.json'), '{"team":{},"ccsleuth":{}}');
  machine.text('recorder', 'uninstall', '--yes');
  expect(readFileSync(settingsFile(machine), 'utf8')).toBe(`${JSON.stringify(OWN_SETTINGS, null, '\t')}\n`);
  expect(readJson(notes)).toEqual({ team: {} });
  expect(existsSync(join(machine.data, 'recorder'))).toBe(false);
  expect(machine.text('recorder', 'uninstall')).toContain('The recorder was not installed.');
  // A session that is still open goes on calling the hook.
  expect(fireInstalled(machine, 'UserPromptSubmit')).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

test('uninstall removes a settings file that install made, and can keep the snapshots', () => {
  const machine = new Machine();
  machine.text('recorder', 'install', '--yes');
  machine.prompt();
  machine.text('recorder', 'uninstall', '--yes', '--keep-snapshots');
  expect(readdirSync(machine.config)).toEqual(['projects']);
  expect(readdirSync(join(machine.data, 'recorder'))).toEqual(['v1']);
});

test('settings that are a link into a folder of dotfiles stay one', () => {
  const machine = new Machine();
  const real = put(join(machine.home, 'dotfiles/claude.json'), '{}');
  symlinkSync(real, settingsFile(machine));
  machine.text('recorder', 'install', '--yes');
  expect(lstatSync(settingsFile(machine)).isSymbolicLink()).toBe(true);
  expect(readJson(real).enabledPlugins).toEqual({ 'ccsleuth@ccsleuth': true });
});

test.each([
  ['with no answer', '{}', [], {}, /add --yes/i],
  ['when the settings are not JSON', '{"model": ', ['--yes'], {}, /Cannot read .*settings\.json/],
  ['when the settings have another shape', '{"enabledPlugins": []}', ['--yes'], {}, /does not have the shape/],
  ['with no git', '{}', ['--yes'], { PATH: tempDir() }, /needs git/],
  ['with --demo', '{}', ['--yes', '--demo'], {}, /--demo/],
])('install changes nothing %s', (_, settings, flags, env, message) => {
  const machine = new Machine();
  put(settingsFile(machine), settings);
  const { status, stderr } = runProcess(['recorder', 'install', ...flags], { env: { HOME: machine.home, ...env } });
  expect(status).toBeGreaterThan(0);
  expect(stderr).toMatch(message);
  expect(readFileSync(settingsFile(machine), 'utf8')).toBe(settings);
  expect(existsSync(pluginFolder(machine))).toBe(false);
});

test('a disk that fills up half way through the settings leaves them whole', () => {
  const machine = new Machine();
  const settings = JSON.stringify({ note: 'x'.repeat(3e6) });
  put(settingsFile(machine), settings);
  const install = [process.execPath, MAIN, 'recorder', 'install', '--yes'];
  const limited = ['-c', 'ulimit -f 2000; exec "$@"', 'sh', ...install];
  const { status, stderr } = spawnSync('sh', limited, { env: machine.env, cwd: machine.project, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('EFBIG')]);
  expect(readFileSync(settingsFile(machine), 'utf8') === settings).toBe(true);
  expect(readdirSync(machine.config).sort()).toEqual(['projects', 'settings.json']);
});

test('install says so when a setting would keep the hooks from firing', () => {
  const machine = new Machine();
  put(settingsFile(machine), '{"disableAllHooks": true}');
  expect(machine.text('recorder', 'install', '--yes')).toContain('"disableAllHooks"');
});

test('the hook goes on working once the ccsleuth and the Node that installed it are gone', () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  const copy = copyOfCcsleuth();
  runProcess(['recorder', 'install', '--yes'], { env: { HOME: machine.home }, main: join(copy, 'dist/main.js') });
  rmSync(copy, { recursive: true });
  putOffIngest(machine);
  const places = join(pluginFolder(machine), 'ccsleuth/places.sh');
  put(places, readFileSync(places, 'utf8').replace(process.execPath, '/gone/node'));
  expect(fireInstalled(machine, 'Stop', { NODE_OPTIONS: '--require /gone.js' })).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(machine.journal()).toMatchObject([{ kind: 'snapshot', trigger: 'turn-end' }]);
});

test('after an upgrade, status offers the new hook, and install puts it in place', () => {
  const machine = installed();
  put(join(pluginFolder(machine), 'ccsleuth/hook/main.js'), '// An older one.');
  expect(machine.json('recorder', 'status').problems).toEqual([expect.stringContaining('another version')]);
  machine.text('recorder', 'install', '--yes');
  expect(machine.json('recorder', 'status').problems).toEqual([]);
});

test('a plugin from 0.1.0 counts as working but out of date, and only install replaces it', () => {
  const machine = installed();
  rmSync(join(pluginFolder(machine), 'ccsleuth/hook'), { recursive: true });
  const oldHook = put(join(pluginFolder(machine), 'ccsleuth/hook.cjs'), '');
  const note = { installedAt: '2026-01-01T00:00:00.000Z', configFolders: [machine.config], created: [] };
  put(join(pluginFolder(machine), 'installation.json'), JSON.stringify(note));
  machine.text('ingest');
  const problems = [expect.stringMatching(/another version.*Run `ccsleuth recorder install`/)];
  expect(machine.json('recorder', 'status')).toMatchObject({ state: 'waiting', problems });
  expect(machine.text()).toContain('another version');
  machine.text('recorder', 'install', '--yes');
  expect(machine.json('recorder', 'status').problems).toEqual([]);
  expect(existsSync(oldHook)).toBe(false);
});

test("the overview of the user's own history offers the recorder until it is there", () => {
  const machine = new Machine();
  const isOffered = (...args) => /Recorder +Not installed/.test(machine.text(...args));
  expect(isOffered()).toBe(true);
  const session = new Session('first');
  session.prompt();
  session.save(machine.config);
  expect([isOffered(), isOffered('--dir', machine.config)]).toEqual([true, false]);
  machine.text('recorder', 'install', '--yes');
  expect(machine.text()).not.toContain('Recorder');
});

test('status notices that the Node which runs the hook is gone, where there is no other', () => {
  const machine = installed();
  const note = join(pluginFolder(machine), 'installation.json');
  put(note, readFileSync(note, 'utf8').replace(process.execPath, '/gone/node'));
  const { stdout } = machine.attemptWith({ PATH: tempDir() }, 'recorder', 'status', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ state: 'broken', problems: [expect.stringContaining('/gone/node')] });
});

test('with no shell, Claude Code and the mod start Node itself, silently even once the files are gone', async () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  const preload = put(join(tempDir(), 'no-shell.cjs'), WITHOUT_SHELL);
  runProcess(['recorder', 'install', '--yes'], { env: { HOME: machine.home }, node: ['--require', preload] });
  putOffIngest(machine);
  const folder = join(pluginFolder(machine), 'ccsleuth/hooks');
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const groups = files.flatMap((name) => Object.values(readJson(join(folder, name)).hooks).flat());
  const { hookCommand } = await import(
    `data:text/javascript;base64,${readFileSync(join(folder, 'start.js'), 'base64')}`
  );
  const [program, ...words] = hookCommand();
  expect(program).toBe(process.execPath);
  expect(groups.length).toBeGreaterThan(8);
  for (const { hooks } of groups) expect(hooks).toMatchObject([{ command: program, args: words }]);

  const fire = () => spawnSync(program, words, { input: machine.payload('Stop'), env: machine.env, encoding: 'utf8' });
  fire();
  expect(machine.journal()).toMatchObject([{ kind: 'snapshot' }]);
  machine.text('recorder', 'uninstall', '--yes');
  expect(fire()).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

test('the first file of hooks names only events that old versions know, since one unknown event voids a file', () => {
  const { hooks, modules } = readJson(join(ROOT, 'plugin/ccsleuth/hooks/hooks.json'));
  expect(Object.keys(hooks)).toEqual([
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'Stop',
    'SessionEnd',
  ]);
  expect(modules).toBeUndefined();
});

test('status tells whether the hook is really firing', () => {
  const state = (machine) => machine.json('recorder', 'status').state;
  expect(state(new Machine())).toBe('not-installed');
  const machine = installed();
  expect(state(machine)).toBe('waiting');
  const soon = new Date(Date.now() + 1000);
  utimesSync(put(join(machine.config, 'projects/shop/session-1.jsonl'), ''), soon, soon);
  expect(state(machine)).toBe('silent');
  fireInstalled(machine, 'Stop');
  expect(state(machine)).toBe('recording');
  put(settingsFile(machine), '{}');
  expect(state(machine)).toBe('broken');
});

test('status tells what it holds, what it skipped and what failed', () => {
  const machine = installed();
  machine.sh('mkdir node_modules; dd if=/dev/zero of=big.iso bs=1 count=0 seek=11000000 2>/dev/null');
  machine.prompt();
  machine.call('echo two > a.txt', { PATH: tempDir() });
  expect(machine.json('recorder', 'status')).toMatchObject({
    rows: [
      {
        project: machine.project,
        sessions: 1,
        skipped: [
          { path: 'node_modules', reason: 'dependencies' },
          { path: 'big.iso', reason: 'large-file' },
        ],
      },
    ],
    gaps: [{ reason: 'git was not found on the PATH', times: 1 }],
  });
  expect(machine.text('recorder', 'status')).toMatch(/Too large +big\.iso/);
});

test('the skill has a name, and sends the model only to commands that exist', () => {
  const skill = readFileSync(join(ROOT, 'plugin/ccsleuth/skills/investigate/SKILL.md'), 'utf8');
  expect(skill).toMatch(/^---\nname: investigate\ndescription: .+\n---\n/);
  const commands = new Set([...skill.matchAll(/`ccsleuth (\w+)/g)].map(([, command]) => command));
  const help = new Machine().text('--help');
  expect([...commands].filter((command) => !new RegExp(`^ +${command}\\b`, 'm').test(help))).toEqual([]);
  expect(commands).toContain('blame');
});

test('the installed hook loads nothing but Node and its own parts', () => {
  const folder = join(pluginFolder(installed()), 'ccsleuth/hook');
  const parts = readdirSync(folder).filter((name) => name.endsWith('.js'));
  const source = parts.map((name) => readFileSync(join(folder, name), 'utf8')).join('');
  const required = [...source.matchAll(/(?<![\w.`'])require\("([^"]+)"\)/g)].map(([, name]) => name);
  expect(required).toContain('node:fs');
  expect(required.filter((name) => !isBuiltin(name) && !parts.includes(name.slice(2)))).toEqual([]);
  expect(required).not.toContain('node:sqlite');
});
