import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tempDir } from '../support/cli.js';

const explained = (...args) => JSON.parse(run(['explain', ...args, '--json']).stdout);

test('a task is followed into the project, and is not run', () => {
  const project = tempDir();
  const manifest = join(project, 'package.json');
  writeFileSync(manifest, JSON.stringify({ scripts: { lint: 'date > stamp.txt' } }));
  utimesSync(manifest, 1, 1);
  expect(explained('npm run lint', '--cwd', project)).toMatchObject({
    rows: [{ path: `${project}/stamp.txt`, evidence: 'possible' }],
    from_disk: true,
    assumptions: ['`npm run lint` did only what its text on disk says'],
  });
  expect(readdirSync(project)).toEqual(['package.json']);
});

test('a task that is judged by its name says so', () => {
  const { stdout } = run(['explain', 'make test', '--cwd', tempDir()]);
  expect(stdout).toContain('changes no file, if the assumptions below hold');
  expect(stdout).toContain('`make test` wrote nothing');
});

test('commits and pushes are listed', () => {
  const { git_actions: actions } = explained('git commit -m x && git push', '--cwd', '/p');
  expect(actions.map(({ action }) => action)).toEqual(['commit', 'push']);
});

test('--shell chooses the language', () => {
  const { rows } = explained('Remove-Item a.txt', '--shell', 'powershell', '--cwd', '/p');
  expect(rows).toMatchObject([{ path: '/p/a.txt', action: 'delete' }]);
});

test('a finding says what its variant means', () => {
  const { stdout } = run(['explain', 'sort < names.txt', '--cwd', '/p']);
  expect(stdout.replace(/\s+/g, ' ')).toContain(
    'stdin-guard: input redirect: stdin is left open, but nothing is known',
  );
});
