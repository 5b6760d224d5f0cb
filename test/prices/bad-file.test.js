// Only dollars depend on the user's price file.
import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dearSession } from '../commands/team-support.js';
import { archiveOf, noArchive, ROOT, run, tempDir, workspace } from '../support/cli.js';
import { put } from '../support/session.js';
import { dump } from '../support/stories.js';

const OWN = '{\n  "models": {\n    "claude-opus-5": { "output": 10 }\n  }\n}';
const WITH_COMMA = OWN.replace('10 }', '10 },');
const PLACE = /prices\.json: it is not JSON.* at line 4, column 3/;

test('history is kept while the file is bad, shows no dollars, and is priced once the file is right', () => {
  const { dir, files, attempt } = workspace(dearSession('before', 1));
  const prices = put(join(tempDir(), 'prices.json'), OWN);
  const priced = (...args) => attempt(...args, '--prices', prices);
  const total = () => JSON.parse(priced('cost', '--json').stdout).totals.cost_usd;
  expect(total()).toBe(10);

  put(prices, WITH_COMMA);
  const later = dearSession('during', 2).save(dir);
  expect(priced('ingest', '--quiet')).toMatchObject({ status: 0, stderr: expect.stringMatching(PLACE) });
  for (const file of [...files, later]) rmSync(file);
  expect(JSON.parse(priced('sessions', '--json').stdout).rows).toMatchObject([{ cost_usd: null }, { cost_usd: null }]);
  expect(JSON.parse(priced('--json').stdout).bill).toMatchObject({ cost_usd: null, saving_usd: null });
  expect(priced('sql', "SELECT count(*) AS n FROM turns WHERE model <> 'usd'", '--format', 'csv').stdout).toBe(
    'n\n3\n',
  );

  put(prices, OWN);
  expect(total()).toBe(30);
});

test('an answer in dollars is refused, after the new transcripts are read', () => {
  const { db, attempt } = workspace(dearSession('one', 1));
  const prices = put(join(tempDir(), 'prices.json'), WITH_COMMA);
  const folder = tempDir();
  const commands = [
    ['export', folder],
    ['cost'],
    ['inflation'],
    ['query', 'dearest-prompts'],
    ['sql', 'SELECT total("cost_usd") FROM turns'],
    ['sql', 'SELECT * FROM savings'],
  ];
  for (const command of commands) {
    const refusal = { status: 1, stdout: '', stderr: expect.stringMatching(PLACE) };
    expect(attempt(...command, '--prices', prices), command.join(' ')).toMatchObject(refusal);
    expect(dump(db).turns).toHaveLength(1);
  }
  expect(readdirSync(folder)).toEqual([]);
});

test('recover and forget work, and all but dollars is derived as usual', () => {
  const [usual, unpriced] = [archiveOf(join(ROOT, 'samples')), archiveOf(join(ROOT, 'samples'))];
  const bad = ['--prices', put(join(tempDir(), 'prices.json'), '[]')];
  for (const command of [
    ['recover', '--file', 'holidays.csv'],
    ['forget', '039a', '--yes'],
  ])
    expect(unpriced.text(...command, ...bad)).toBe(usual.text(...command));
  const without = noArchive.json('schema').rows.flatMap(({ column }) => (column.endsWith('usd') ? column : []));
  expect(dump(unpriced.db, { without })).toEqual({ ...dump(usual.db, { without }), savings: [] });
});

test.skipIf(process.platform !== 'linux').each([
  ['a broken link', (path) => symlinkSync('moved.json', path)],
  ['a folder', mkdirSync],
])('%s in the place of the file does not pass for no file', (_, make) => {
  const env = { XDG_CONFIG_HOME: tempDir() };
  const path = join(env.XDG_CONFIG_HOME, 'ccsleuth/prices.json');
  mkdirSync(join(path, '..'));
  make(path);
  const { dir, db } = workspace(dearSession('one', 1));
  const attempt = (command) => run([command, '--dir', dir, '--db', db], { env });
  expect(attempt('ingest')).toMatchObject({ status: 0, stderr: expect.stringContaining(path) });
  expect(attempt('cost')).toMatchObject({ status: 1, stderr: expect.stringContaining(path) });
});
