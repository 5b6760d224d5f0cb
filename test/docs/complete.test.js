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
  ).toMatchFileSnapshot(join(ROOT, 'docs/reference/rules.md'));
});

test('every view and column is explained', async () => {
  const columns = values(
    "SELECT v.name, c.name FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'",
  );
  const explained = json('schema')
    .rows.filter((row) => row.meaning)
    .map((row) => [row.view, row.column]);
  expect(explained.sort()).toEqual(columns.sort());
  await expect(`# Schema\n\n${text('schema', '--format', 'md')}`).toMatchFileSnapshot(
    join(ROOT, 'docs/reference/schema.md'),
  );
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

test("each of doctor's checks is on its page", () => {
  const folder = 'src/commands/doctor';
  const code = readdirSync(join(ROOT, folder)).map((name) => read(`${folder}/${name}`));
  const namesIn = (text, pattern) => new Set([...text.matchAll(pattern)].map(([, name]) => name));
  expect(namesIn(read('docs/reference/doctor.md'), /^\| `([\w-]+)` +\|/gm)).toEqual(
    namesIn(code.join(''), /\bcheck: '([\w-]+)'/g),
  );
});

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every page is in the README, and every link leads somewhere', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  for (const page of [...PAGES, 'CHANGELOG.md']) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(join(ROOT, target)), `${page} links to ${file}`).toBe(true);
      if (anchor) expect(anchorsOf(target), `${page} links to ${target}`).toContain(anchor);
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
