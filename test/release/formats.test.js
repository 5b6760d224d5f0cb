// A database of each released format must still open, whole. scripts/make-fixture.js makes them.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { archiveOf, ROOT, tempDir } from '../support/cli.js';
import { releasedDatabase } from '../support/fixture.js';
import { read } from '../support/manual.js';
import { dump } from '../support/stories.js';

const migrations = readdirSync(join(ROOT, 'migrations')).sort();
const DATABASES = [
  ...migrations.map((_, index) => [index + 1, `format-${index + 1}.db.gz`]),
  // It was made from the same sessions, and has later versions of some facts.
  [2, '0.1.0/archive.db.gz'],
];

test.each(DATABASES)('format %i in %s', (format, name) => {
  const migration = migrations[format - 1];
  const { migration_sha256, views } = JSON.parse(read(`test/release/format-${format}.json`));
  expect(
    createHash('sha256')
      .update(read(`migrations/${migration}`))
      .digest('hex'),
  ).toBe(migration_sha256);

  const folder = tempDir();
  const db = releasedDatabase(name);
  const expectWhole = () => {
    archiveOf(folder, db).text('ingest');
    const rows = Object.entries(dump(db)).map(([view, each]) => [view, each.map((row) => JSON.parse(row))]);
    for (const [view, expected] of Object.entries(views)) {
      const found = rows.find(([name]) => name === view)[1];
      expect(found, view).toHaveLength(expected.length);
      expect(found).toEqual(expect.arrayContaining(expected.map((row) => expect.objectContaining(row))));
    }
  };
  expectWhole();
  // The facts alone must be enough.
  new Database(db).exec('UPDATE session_keys SET stale = NOT forgotten').close();
  expectWhole();
});
