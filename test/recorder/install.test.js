import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAIN, ROOT, runProcess, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { Machine } from './support.js';

const OWN_SETTINGS = { model: 'opus', enabledPlugins: { 'lint@team': true }, hooks: { Stop: [] } };

const settingsFile = (machine) => join(machine.config, 'settings.json');
const pluginFolder = (machine) => join(machine.data, 'recorder/plugin');
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function installed(settings = OWN_SETTINGS) {
  const machine = new Machine({ 'a.txt': 'one\n' });
  put(settingsFile(machine), `${JSON.stringify(settings, null, '\t')}\n`);
  machine.text('recorder', 'install', '--yes');
  return machine;
}

/** Runs the installed plugin's command for the event, as Claude Code does. */
function fireInstalled(machine, event, env = {}) {
  const root = join(pluginFolder(machine), 'ccsleuth');
  const [{ hooks }] = readJson(join(ROOT, 'plugin/ccsleuth/hooks/hooks.json')).hooks[event];
  return spawnSync('/bin/sh', ['-c', hooks[0].command], {
    input: machine.payload(event),
    env: { ...machine.env, CLAUDE_PLUGIN_ROOT: root, ...env },
    encoding: 'utf8',
  });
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
  const copy = join(tempDir(), "Ann's tools");
  for (const name of ['dist', 'plugin', 'package.json'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  runProcess(['recorder', 'install', '--yes'], { env: { HOME: machine.home }, main: join(copy, 'dist/main.js') });
  rmSync(copy, { recursive: true });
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
  expect(required.filter((name) => !/^node:(?!sqlite)/.test(name) && !parts.includes(name.slice(2)))).toEqual([]);
});
