// The installed plugin, started as Claude Code starts it on Windows: Node itself, with no shell.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pluginFolder, putOffIngest, readJson } from '../recorder/installed.js';
import { PlainMachine } from './support.js';

test.runIf(process.platform === 'win32')('the hook that `recorder install` names runs, and records', () => {
  const machine = new PlainMachine({ 'a.txt': 'one\n' });
  machine.text('recorder', 'install', '--yes');
  putOffIngest(machine);
  const { hooks } = readJson(join(pluginFolder(machine), 'ccsleuth/hooks/hooks.json'));
  const [{ command, args }] = hooks.Stop[0].hooks;
  const fire = () => spawnSync(command, args, { input: machine.payload('Stop'), env: machine.env, encoding: 'utf8' });

  expect(fire()).toMatchObject({ status: 0, stderr: '' });
  machine.sh(machine.writing({ 'a.txt': 'two\n' }));
  fire();
  expect(machine.journal().at(-1).changes).toMatchObject([{ path: 'a.txt' }]);
  expect(machine.json('recorder', 'status').problems).toEqual([]);
  machine.text('recorder', 'uninstall', '--yes');
  expect(fire()).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
