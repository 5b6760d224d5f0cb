import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ProjectLookups } from '../../src/sources/project/lookups.ts';
import { diskAt } from '../../src/sources/project/tasks.ts';

const project = mkdtempSync(join(tmpdir(), 'tasks-'));
afterAll(() => rmSync(project, { recursive: true }));

function write(name, text, modified = '2024-01-01T10:00:00Z') {
  const path = join(project, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  utimesSync(path, new Date(modified), new Date(modified));
  return path;
}

test.each([
  ['package.json', '{"name":"a","scripts":{"t":"x"},"config":{"key":"k"}}', '{"name":"a","scripts":{"t":"x"}}'],
  ['mise.toml', '[env]\nKEY="k"\n[tasks.t]\nrun="x"\nenv={KEY="k"}', '{"tasks":{"t":{"run":"x"}}}'],
  ['Taskfile.yml', 'env: {KEY: k}\ntasks:\n  t: [x]', '{"tasks":{"t":["x"]}}'],
  ['tsconfig.json', '{\n// "outDir": "a",\n"outDir": "b"}', '{"outDir":"b","noEmit":false}'],
  ['.git/config', '[remote]\nurl = https://a:k@b\n[core]\nhooksPath = h', 'hooksPath = h'],
  ['bin/go', '#!/bin/sh\nx', '#!/bin/sh\nx'],
  ['broken/package.json', '{', undefined],
  ['id_rsa', 'k', undefined],
  ['secrets.sh', 'KEY=k', undefined],
  ['node_modules/a/a.js', 'x', undefined],
])('of %s, only what defines a task is kept', (name, text, kept) => {
  expect(diskAt(new ProjectLookups([], true))(write(name, text))?.text).toBe(kept);
});

test('a file is unchanged only for a command that started after its last change', () => {
  const path = write('a.sh', 'x');
  const isUnchanged = (time) => diskAt(new ProjectLookups([], true), time)(path).isUnchanged;
  const times = ['2024-01-01T10:00:02.000Z', '2024-01-01T10:00:00.500Z', '2999-01-01T00:00:00.000Z', undefined];
  expect(times.map(isUnchanged)).toEqual([true, false, false, false]);
});

test('an earlier command keeps its answer, and a later one gets a new look', () => {
  const path = write('b.sh', 'new', '2024-03-01T00:00:00Z');
  const answer = JSON.stringify({
    text: 'old',
    modified: '2024-01-01T00:00:00.000Z',
    seen: '2024-02-01T00:00:00.000Z',
  });
  const stored = [{ question: 'definition', subject: path, answer }];
  const read = (time, isOnDisk = true) => diskAt(new ProjectLookups(stored, isOnDisk), `${time}T00:00:00.000Z`)(path);
  expect(read('2024-01-15')).toEqual({ text: 'old', isUnchanged: true });
  expect(read('2024-04-01')).toEqual({ text: 'new', isUnchanged: true });
  expect(read('2024-04-01', false)).toEqual({ text: 'old', isUnchanged: false });
});
