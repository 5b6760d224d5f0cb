// Nothing public goes undocumented.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../src/analysis/rules/index.js';
import { archiveOf, noArchive, ROOT, tempDir } from '../support/cli.js';
import { lacks, PAGES, read } from '../support/manual.js';

const { json, text } = noArchive;
const { db, values } = archiveOf(join(ROOT, 'samples'));

test('each rule has a file, a test and a section of one name', async () => {
  const names = RULES.map((rule) => rule.name).sort();
  expect(readdirSync(join(ROOT, 'test/rules'))).toEqual(names.map((name) => `${name}.test.js`));
  expect(names.filter((name) => !existsSync(join(ROOT, `src/analysis/rules/${name}.ts`)))).toEqual([]);
  await expect(
    `# Rules\n\n\`ccsleuth explain RULE\` prints the same.\n\n${text('explain', '--format', 'md')}`,
  ).toMatchFileSnapshot(join(ROOT, 'docs/rules.md'));
});

test('every view and column is explained', async () => {
  const columns = values(
    "SELECT v.name, c.name FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'",
  );
  const explained = json('schema')
    .rows.filter((row) => row.meaning)
    .map((row) => [row.view, row.column]);
  expect(explained.sort()).toEqual(columns.sort());
  await expect(`# Schema\n\n${text('schema', '--format', 'md')}`).toMatchFileSnapshot(join(ROOT, 'docs/schema.md'));
});

test.skipIf(lacks('sqlite3'))('the sqlite3 shell opens every view', () => {
  for (const { view } of json('schema').views) {
    const count = `SELECT count(*) FROM (SELECT DISTINCT * FROM ${view})`;
    const [expected] = values(count);
    expect(
      spawnSync('sqlite3', [db, count], { encoding: 'utf8', env: { PATH: process.env.PATH, HOME: tempDir() } }),
    ).toMatchObject({ stdout: `${expected}\n`, stderr: '' });
  }
});

test('every page is in the README, and every link leads somewhere', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  for (const page of PAGES) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https:)([^)#]+)(?:#([^)]+))?\)/g)) {
      const target = join(dirname(page), file);
      expect(existsSync(join(ROOT, target)), `${page} links to ${file}`).toBe(true);
      if (anchor) expect(read(target).toLowerCase().replaceAll(' ', '-')).toContain(`#-${anchor}\n`);
    }
  }
});

test('the samples are what their script makes', () => {
  const folder = tempDir();
  expect(spawnSync(process.execPath, [join(ROOT, 'scripts/make-samples.js'), folder]).status).toBe(0);
  expect(spawnSync('diff', ['-r', folder, join(ROOT, 'samples')], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
