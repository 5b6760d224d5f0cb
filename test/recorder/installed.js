// A machine on which the recorder is installed, and its hook started as Claude Code starts it.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';

export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
export const pluginFolder = (machine) => join(machine.data, 'recorder/plugin');
export const ingestNote = (machine) => join(machine.store, 'background-ingest.json');

/** Otherwise the first turn would update the archive, in a process that outlives the test. */
export const putOffIngest = (machine) => put(ingestNote(machine), JSON.stringify({ startsAt: Date.now() }));

export function fireInstalled(machine, event, env = {}, more = {}) {
  const root = join(pluginFolder(machine), 'ccsleuth');
  const [{ hooks }] = readJson(join(ROOT, 'plugin/ccsleuth/hooks/hooks.json')).hooks[event];
  return spawnSync('/bin/sh', ['-c', hooks[0].command], {
    input: machine.payload(event, more),
    cwd: machine.project,
    env: { ...machine.env, CLAUDE_PLUGIN_ROOT: root, ...env },
    encoding: 'utf8',
  });
}

/** The folder of a second ccsleuth, which a test can change or remove. */
export function copyOfCcsleuth() {
  const copy = join(tempDir(), "Ann's tools");
  for (const name of ['dist', 'plugin', 'migrations', 'data', 'package.json'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  return copy;
}
