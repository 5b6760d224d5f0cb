// The table in docs/architecture.md is the rule for imports.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';
import { read } from './support/manual.js';

const [table] = /^\| Folder of.*?\n\n/ms.exec(read('docs/architecture.md'));
const rows = [...table.matchAll(/^\| `(\w+)` +\|[^|]+\|([^|]*)\|$/gm)];
const allowed = new Map(rows.map(([, folder, list]) => [folder, list.match(/\w+/g) ?? []]));
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : null);

const sources = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, text: read(`src/${file}`) }));

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:from |import[( ]|url\)\(|require\()'([^']+)'/g)].map(([, name]) => ({
    file,
    from: folderOf(file),
    name,
    target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : null,
  })),
);

/**
 * Each import between two folders, taken where their paths part: `a/b/c/x.ts` importing `a/d/y.ts` leads from `a/b` to
 * `a/d`. So a folder counts with all that it holds. The files that lie in `a` itself are `a/.`.
 */
const crossings = imports.flatMap(({ file, target }) => {
  if (target === null) return [];
  const [ours, theirs] = [file, target].map((path) => [...path.split('/').slice(0, -1), '.']);
  const depth = ours.findIndex((folder, index) => folder !== theirs[index]);
  if (depth < 0) return [];
  const [from, to] = [ours, theirs].map((folders) => folders.slice(0, depth + 1).join('/'));
  return { from, to, depth, text: `${file} imports ${target}` };
});

function reachedFrom(folder) {
  const reached = new Set([folder]);
  for (const each of reached) for (const { from, to } of crossings) if (from === each) reached.add(to);
  return reached;
}

const textsOf = (found) => found.map(({ text }) => text);

test('the table names every folder, each importing only from those below it', () => {
  const folders = [...allowed.keys()];
  expect(folders.toSorted()).toEqual([...new Set(imports.map(({ from }) => from).filter(Boolean))].sort());
  for (const [index, folder] of folders.entries())
    expect(folders.slice(0, index).filter((above) => allowed.get(folder).includes(above))).toEqual([]);
});

test('a top folder imports only what the table allows', () => {
  const top = crossings.filter(({ from, to, depth }) => depth === 0 && to !== '.' && from !== 'cli');
  expect(top.length).toBeGreaterThan(50);
  expect(textsOf(top.filter(({ from, to }) => !allowed.get(from)?.includes(to)))).toEqual([]);
});

test('imports run one way between all folders', () => {
  const reached = new Map([...new Set(crossings.map(({ to }) => to))].map((to) => [to, reachedFrom(to)]));
  expect(reached.size).toBeGreaterThan(50);
  expect(textsOf(crossings.filter(({ from, to }) => reached.get(to).has(from)))).toEqual([]);
});

test('no source of evidence imports another', () => {
  expect(textsOf(crossings.filter(({ from, depth }) => depth === 1 && from.startsWith('evidence/')))).toEqual([]);
});

test.each([
  ['an exported type', /^export (?:abstract )?(?:type|interface|class|enum) (\w+)/gm],
  ['ABSENT or DAY_MS', /\bconst (ABSENT|DAY_MS)\b/g],
])('the name of %s has one definition', (_, definition) => {
  const names = sources.flatMap(({ file, text }) => [...text.matchAll(definition)].map(([, name]) => ({ name, file })));
  expect(names.length).toBeGreaterThan(1);
  expect(names.filter(({ name, file }) => names.some((other) => other.name === name && other.file !== file))).toEqual(
    [],
  );
});

test.each([
  ['commander', ['cli', 'commands', 'invocation']],
  ['better-sqlite3', ['archive']],
])('%s is used by %j alone', (library, folders) => {
  expect([...new Set(imports.filter(({ name }) => name === library).map(({ from }) => from))].sort()).toEqual(folders);
});

const usersOf = (pattern) =>
  [...new Set(imports.filter(({ name }) => pattern.test(name)).map(({ file }) => file))].sort();

test('the pure folders touch no file', () => {
  expect(
    usersOf(/^node:fs/).filter((file) =>
      /^(?:effects|analysis|contents|investigation|rewinds|evidence|session|history|stats|model)\//.test(file),
    ),
  ).toEqual([]);
});

test('only the readers of git and the hook start a program', () => {
  expect(usersOf(/^node:(?:child_process|vm)$/)).toEqual([
    'recorder/hook/ingest.ts',
    'recorder/hook/record.ts',
    'recorder/hook/start.ts',
    'sources/project/git/run.ts',
    'sources/recorder/git.ts',
  ]);
});

test('only team can use the network', () => {
  const networked = usersOf(/^(?:node:(?:net|tls|https?|http2|dgram)|@duckdb\/node-api)$/);
  expect(networked.filter((file) => !file.startsWith('commands/team/'))).toEqual([]);
});
