// The table in docs/architecture.md is the rule for imports.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';
import { read } from './support/manual.js';

const rows = [...read('docs/architecture.md').matchAll(/^\| `(\w+)` +\|[^|]+\|([^|]*)\|$/gm)];
const allowed = new Map(rows.map(([, folder, list]) => [folder, list.match(/\w+/g) ?? []]));
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : null);

const imports = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...read(`src/${file}`).matchAll(/(?:from |import\(|url\)\(|require\()'([^']+)'/g)].map(([, name]) => ({
      file,
      from: folderOf(file),
      name,
      to: name.startsWith('.') ? folderOf(posix.join(posix.dirname(file), name)) : null,
    })),
  );

test('the table names every folder, each importing only from those below it', () => {
  const folders = [...allowed.keys()];
  expect(folders.toSorted()).toEqual([...new Set(imports.map(({ from }) => from).filter(Boolean))].sort());
  // `cli` starts the commands, and they are given its options and its context.
  for (const [index, folder] of folders.entries())
    expect(folders.slice(1, index).filter((above) => allowed.get(folder).includes(above))).toEqual([]);
});

test('imports run one way', () => {
  const crossing = imports.filter(({ from, to }) => to !== null && to !== from && from !== 'cli');
  expect(crossing.length).toBeGreaterThan(50);
  expect(
    crossing.filter(({ from, to }) => !allowed.get(from)?.includes(to)).map(({ file, name }) => `${file}: ${name}`),
  ).toEqual([]);
});

test.each([
  ['commander', ['cli', 'commands']],
  ['better-sqlite3', ['archive']],
])('%s is used by %j alone', (library, folders) => {
  expect([...new Set(imports.filter(({ name }) => name === library).map(({ from }) => from))].sort()).toEqual(folders);
});

const usersOf = (pattern) =>
  [...new Set(imports.filter(({ name }) => pattern.test(name)).map(({ file }) => file))].sort();

test('the pure folders touch no file', () => {
  expect(usersOf(/^node:fs/).filter((file) => /^(?:effects|analysis|stats|model)\//.test(file))).toEqual([]);
});

test('only the readers of git and the hook start a program', () => {
  expect(usersOf(/^node:(?:child_process|vm)$/)).toEqual([
    'recorder/hook/record.ts',
    'sources/project/git/run.ts',
    'sources/recorder/git.ts',
  ]);
});

test('only team can use the network', () => {
  const networked = usersOf(/^(?:node:(?:net|tls|https?|http2|dgram)|trino-client|@duckdb\/node-api)$/);
  expect(networked.filter((file) => !file.startsWith('commands/team/'))).toEqual([]);
});
