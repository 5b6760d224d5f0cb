import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';

test('a missing folder for temporary files is named, and the database is not blamed', () => {
  const [exports, missing] = [tempDir(), join(tempDir(), 'gone')];
  expect(run(['export', exports, '--demo']).status).toBe(0);
  const { status, stderr } = run(['team', exports], { env: { TMPDIR: missing, TEMP: missing } });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`temporary files, ${missing}: no such file`)]);
  expect(stderr).not.toContain('database');
});

test.each([
  ['under a file', (folder) => join(put(join(folder, 'file'), ''), 'inner', 'x.db')],
  ['that is a folder', (folder) => folder],
])('a database %s is blamed', (_, placeIn) => {
  const db = placeIn(tempDir());
  const { status, stderr } = run(['sessions', '--demo', '--db', db]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Cannot use the database ${db}: it must be a file`)]);
});
