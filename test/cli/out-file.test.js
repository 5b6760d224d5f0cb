import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { filesOf } from '../../src/commands/export/layout.js';
import { ROOT, run, tempDir, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';

const { dir, db, files, text, attempt } = workspace(busySession());
const transcript = readFileSync(files[0]);
beforeAll(() => text('ingest'));

function file(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function another(make, target, name = 'report.txt') {
  const path = join(tempDir(), name);
  make(target, path);
  return path;
}

const backup = () => file(join(dir, 'file-history/some-session/0123456789abcdef@v1'), 'old text');

test.each([
  ['the database', () => db],
  ['the database through a linked folder', () => join(another(symlinkSync, dirname(db)), basename(db))],
  ['a link to the database', () => another(symlinkSync, db)],
  ['a hard link to the database', () => another(linkSync, db)],
  ['another archive', () => another(copyFileSync, db)],
  ["another archive's log", () => file(`${another(copyFileSync, db)}-wal`, 'frames')],
  ['a transcript', () => files[0]],
  ['an .ndjson transcript', () => file(join(dir, 'projects/p/a.ndjson'), transcript)],
  ['a compressed transcript', () => file(join(dir, 'projects/p/b.jsonl.gz'), gzipSync(transcript))],
  ['a hard link to a damaged transcript', () => another(linkSync, file(join(dir, 'projects/p/c.json'), '\0\0\0'))],
  ['a transcript under any name, outside --dir', () => another(copyFileSync, files[0])],
  ['an indented transcript', () => file(join(dir, 'projects/p/d.json'), JSON.stringify([{ uuid: 'u' }], null, 2))],
  ['a backup', backup],
  ['a hard link to a backup', () => another(linkSync, backup())],
  ['a saved tool result', () => file(join(dir, 'projects/p/s/tool-results/toolu_1.txt'), 'output')],
  ['an exported file', () => another(copyFileSync, filesOf(join(ROOT, 'test/release/export-v1'), 'spend')[0])],
  ['the settings', () => file(join(dir, 'settings.json'), '{\n  "env": {}\n}')],
])('--out refuses %s', (_, make) => {
  const path = make();
  const before = readFileSync(path);
  expect(attempt('edits', '--out', path)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would overwrite'),
  });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('--out refuses the files that the run itself would create', () => {
  const fresh = join(tempDir(), 'new.db');
  for (const path of [fresh, `${fresh}-wal`, another(symlinkSync, `${fresh}-shm`)])
    expect(run(['edits', '--dir', dir, '--db', fresh, '--out', path]).status).toBe(2);
  expect(existsSync(fresh)).toBe(false);
});

test("--out refuses the user's archive and backups while --demo is read, and the price list", () => {
  expect(run(['edits', '--demo', '--out', db]).stderr).toContain('would overwrite a database');
  expect(run(['edits', '--demo', '--out', backup()]).stderr).toContain('backups');
  const prices = file(join(tempDir(), 'mine.json'), '{\n  "models": {}\n}');
  expect(attempt('edits', '--prices', prices, '--out', prices).stderr).toContain('would overwrite the price list');
});

test.each([
  ['beside the database', () => `${db}.json`],
  ['in the --dir folder', () => join(dir, 'projects/report.json')],
])('--out replaces an earlier report %s', (_, where) => {
  text('edits', '--json', '--out', where());
  text('sql', 'SELECT 1 AS one', '--json', '--out', where());
  expect(JSON.parse(readFileSync(where(), 'utf8'))).toEqual([{ one: 1 }]);
});

test('a file that --out replaces is for its owner alone, like a new one', () => {
  const path = file(join(tempDir(), 'report.txt'), '');
  chmodSync(path, 0o644);
  text('edits', '--out', path);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('--out may be a device', () => {
  expect(attempt('edits', '--out', '/dev/null').status).toBe(0);
});
