import { expect, test } from 'vitest';
import { queryText, questionNames } from '../../src/archive/queries.ts';
import { timeTraps } from '../../src/commands/sql/time-traps.ts';
import { workspace } from '../support/cli.js';
import { sessionOf } from './usage.js';

const trapsIn = (condition) => timeTraps(`SELECT * FROM turns t WHERE ${condition}`, { cut: '2026-09-01 12:00' });

test.each([
  ["ts < datetime('now', '-1 day')", 'a space'],
  ["DATETIME('now')>=t.ts", 'a space'],
  ['(1 AND ("started_at" <= datetime(coalesce(x, \'now\'))))', 'a space'],
  ["ts BETWEEN datetime(a, '-5 hours') AND b", 'a space'],
  ["ts BETWEEN a AND datetime(a, '+5 hours')", 'a space'],
  ["ts > (SELECT datetime(max(ts), '-1 hour') FROM turns)", 'a space'],
  ["max(ts) < '2026-09-01 12:00'", 'a space'],
  ["ts < strftime('%Y-%m-%d %H:%M', 'now')", 'a space'],
  ['ts < CURRENT_TIMESTAMP', 'a space'],
  ["EXISTS (SELECT 1 FROM (SELECT datetime('now') AS cut) c WHERE ts < c.cut)", 'a space'],
  ['ts < :cut', 'a space'],
  ["ts BETWEEN '2026-09-01' AND '2026-09-30'", 'a bare day'],
  ["ts = date('now')", 'a bare day'],
  ['ts > unixepoch() - 60', 'a number'],
])('%s is warned of', (condition, words) => {
  expect(trapsIn(condition)).toEqual([expect.stringContaining(words)]);
});

test.each([
  "datetime(ts) < datetime('now', '-1 day')",
  "ts >= '2026-09-01' AND ts < date('now')",
  "date(ts) BETWEEN '2026-09-01' AND '2026-09-30'",
  "ts < strftime('%Y-%m-%dT%H:%M', 'now')",
  "ts <= date('now') || 'T12:00'",
  "substr(ts, 1, 10) = '2026-09-01'",
  'julianday(ended_at) - julianday(ts) > 1',
  "text = 'ts < datetime(1)' -- ts < datetime(1)",
])('%s is right', (condition) => {
  expect(trapsIn(condition)).toEqual([]);
});

test('no ready-made query is warned of', () => {
  expect(questionNames().flatMap((name) => timeTraps(queryText(name), {}))).toEqual([]);
});

test('the warning goes to stderr, and its advice gives the right count', () => {
  const place = workspace(sessionOf([1]));
  const before = (time) =>
    place.attempt(
      'sql',
      `SELECT count(*) n FROM turns WHERE ${time} < datetime('2026-09-01 12:00')`,
      '--format',
      'csv',
    );
  expect(before('ts')).toMatchObject({ status: 0, stdout: 'n\n0\n', stderr: expect.stringContaining('datetime(ts)') });
  expect(before('datetime(ts)')).toMatchObject({ stdout: 'n\n1\n', stderr: '' });
});
