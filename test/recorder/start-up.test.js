// What the installed hook loads before a command, which its code cache shows.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fireInstalled, pluginFolder } from './installed.js';
import { Machine } from './support.js';

function installed() {
  const machine = new Machine({ 'a.txt': 'one\n' });
  machine.text('recorder', 'install', '--yes');
  const cache = join(pluginFolder(machine), 'code-cache');
  /** Gives the files that the hook expects the command to change. */
  function before(command, tool = 'Bash') {
    const id = `toolu_${machine.journal().length}`;
    fireInstalled(machine, 'PreToolUse', {}, { tool_name: tool, tool_use_id: id, tool_input: { command } });
    const { changes } = machine.journal().find((line) => line.kind === 'call' && line.call === id);
    return changes.map(({ path }) => path.slice(machine.project.length + 1));
  }
  return { before, cached: () => readdirSync(cache).map((name) => join(cache, name)), cache };
}

test('the readers of other languages are loaded only for a command that is in one', () => {
  const { before, cache } = installed();
  const others = () => readdirSync(cache).flatMap((name) => /^(?:late-\w+|acorn|lezer|yaml)/.exec(name) ?? []);
  expect(before('sed -i s/one/two/ a.txt')).toEqual(['a.txt']);
  expect(others()).toEqual([]);
  expect(before(`python3 -c "open('b.txt', 'w')"`)).toEqual(['b.txt']);
  expect(before(`node -e "require('fs').writeFileSync('c.txt', '')"`)).toEqual(['c.txt']);
  expect(before('Set-Content d.txt one', 'PowerShell')).toEqual(['d.txt']);
  expect(others()).toEqual(expect.arrayContaining(['late-powershell', 'late-scripts']));
});

test('a cache that V8 rejects is passed over, and written again', () => {
  const { before, cached } = installed();
  before('rm b.txt');
  expect(cached().length).toBeGreaterThan(2);
  for (const file of cached()) writeFileSync(file, readFileSync(file).subarray(0, 100));
  expect(before('rm a.txt')).toEqual(['a.txt']);
  for (const file of cached()) expect(readFileSync(file).length).toBeGreaterThan(100);
});
