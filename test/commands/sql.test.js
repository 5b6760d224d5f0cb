import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { run, tempDir, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';

const { dir, db, attempt, json, sql, text } = workspace(busySession());
const elsewhere = join(tempDir(), 'other.db');
beforeAll(() => text('ingest'));

test.each([
  'DELETE FROM fact_calls',
  'WITH x AS (SELECT 1) DELETE FROM fact_calls RETURNING *',
  'SELECT 1; DROP VIEW turns',
  `ATTACH '${elsewhere}' AS other`,
  `VACUUM INTO '${elsewhere}'`,
  'PRAGMA user_version = 7',
  '/* SELECT */ PRAGMA journal_mode = DELETE',
  'EXPLAIN PRAGMA query_only = 0',
  'CREATE TEMP TABLE t (x)',
  'BEGIN EXCLUSIVE',
  "SELECT load_extension('x')",
])('refuses %s', (statement) => {
  const before = readFileSync(db);
  expect(attempt('sql', statement)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/read-only|SQL error/),
  });
  expect([readFileSync(db).equals(before), existsSync(elsewhere)]).toEqual([true, false]);
});

test('takes stdin, comments and named parameters', () => {
  const input =
    '\ufeff-- How many :things?\nSELECT count(*) AS n, :ten + 1 AS eleven FROM tool_calls WHERE tool = :tool;\n';
  const { stdout } = run(
    ['sql', '-', '--json', '--param', 'tool=Edit', '--param', 'ten=10', '--dir', dir, '--db', db],
    { input },
  );
  expect(JSON.parse(stdout)).toEqual([{ n: 2, eleven: 11 }]);
});

test('filters reach a query as parameters, and are refused where they would do nothing', () => {
  expect(json('sql', 'SELECT :since AS since', '--since', '2026-09', '--timezone', 'Asia/Tokyo')).toEqual([
    { since: '2026-08-31T15:00:00.000Z' },
  ]);
  expect(attempt('sql', 'SELECT * FROM turns', '--since', '7d')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('does not use :since'),
  });
  expect(attempt('sql', 'SELECT :x')).toMatchObject({ status: 2, stderr: expect.stringContaining('--param x=') });
});

test.each([
  ['SELECT * FROM tool_call', 'Did you mean tool_calls?'],
  ['SELECT cost FROM turns', 'Did you mean cost_usd?'],
  ['SELECT t.modle FROM turns t', 'Did you mean model?'],
  ['SELECT cost FROM sessions', 'Did you mean cost_usd? It is in '],
  ['show tables', '`ccsleuth schema` lists'],
  ['SELECT verdict FROM turns', 'It is in rewinds.'],
])('%s gets the nearest name', (statement, hint) => {
  expect(attempt('sql', statement)).toMatchObject({ status: 1, stderr: expect.stringContaining(hint) });
});

test('keeps columns of the same name, and the header of an empty result', () => {
  expect(sql('SELECT 1 AS a, 2 AS a')).toEqual([{ a: 1, a_2: 2 }]);
  expect(text('sql', 'SELECT model, ts FROM turns WHERE 0', '--format', 'csv')).toBe('model,ts\n');
});

test('prints every digit of a 64-bit integer, in each format', () => {
  const query = 'SELECT 9007199254740993 AS big, -9223372036854775808 AS least, 7 AS small';
  expect(text('sql', query, '--json')).toBe(
    '[\n  {\n    "big": 9007199254740993,\n    "least": -9223372036854775808,\n    "small": 7\n  }\n]\n',
  );
  expect(text('sql', query, '--format', 'csv')).toBe('big,least,small\n9007199254740993,-9223372036854775808,7\n');
  for (const format of ['table', 'plain', 'md'])
    expect(text('sql', query, '--format', format)).toContain('9007199254740993');
});

test.each([
  ['9007199254740993', 'integer'],
  ['9223372036854775808', 'text'],
  ['007', 'text'],
  ['1.5', 'real'],
  ['', 'text'],
])('--param x=%s is bound whole, as %s', (value, type) => {
  const rows = json('sql', 'SELECT typeof(:x) AS type, CAST(:x AS TEXT) AS value', '--param', `x=${value}`);
  expect(rows).toEqual([{ type, value }]);
});

test.each([
  ['i', 'a million rows'],
  ["printf('%1000000d', i)", '250 MB'],
])('an endless query of %s is stopped at %s', (column, limit) => {
  const endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT ${column} AS v FROM n`;
  expect(attempt('sql', endless)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(limit) });
});

test('REGEXP searches the text, and NULL stays NULL', () => {
  const query = String.raw`SELECT 'git RM -r x' REGEXP '(?i)\brm\b' AS word, 'form' REGEXP '\brm\b' AS part,
    123 REGEXP '^\d+$' AS digits, NULL REGEXP 'x' AS missing`;
  expect(sql(query)).toEqual([{ word: 1, part: 0, digits: 1, missing: null }]);
});

test('REGEXP ends on a pattern that would backtrack for ever, and explains one that it cannot take', () => {
  expect(sql("SELECT printf('%.5000c', 'a') || '!' REGEXP '^(a+)+$' AS hit")).toEqual([{ hit: 0 }]);
  for (const pattern of ['(', 'a(?=b)'])
    expect(attempt('sql', `SELECT 'a' REGEXP '${pattern}'`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^SQL error: .*RE2/),
    });
});
