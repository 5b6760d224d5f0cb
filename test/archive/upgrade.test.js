// What a new release does with an archive that an older one wrote.
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { archiveOf, start, tempDir, workspace } from '../support/cli.js';
import { fixtureDatabase } from '../support/fixture.js';
import { busySession, dump, fixtureSessions, PLACE_COLUMNS } from '../support/stories.js';

const change = (path, sql) => new Database(path).exec(sql).close();

test('a format-1 archive whose transcripts survive ends with the same rows as a new one', () => {
  const fresh = workspace(...fixtureSessions());
  fresh.text('ingest');
  const upgraded = archiveOf(fresh.dir, fixtureDatabase(1));
  const SIZES = 'SELECT count(result_bytes) FROM tool_calls';
  expect(upgraded.json('sql', SIZES, '--no-ingest').map(Object.values)).toEqual([[0]]);
  expect(upgraded.values(SIZES)).toEqual([7]);
  const rows = ({ db }) => ({ ...dump(db, { without: PLACE_COLUMNS }), ingest_problems: [] });
  expect(rows(upgraded)).toEqual(rows(fresh));
});

test('a kind of fact with a new version is read again from the transcripts that are unchanged', () => {
  const { db, json, text, values } = workspace(busySession());
  text('ingest');
  change(
    db,
    `UPDATE fact_calls SET description = NULL;
     UPDATE settings SET value = json_set(value, '$.calls', 0) WHERE name = 'read_by';
     UPDATE settings SET value = 'an older analysis' WHERE name = 'derived_by'`,
  );
  expect(values('SELECT description FROM tool_calls WHERE description IS NOT NULL')).toEqual(['The third']);
  expect(json('ingest').files_read).toBe(0);
});

test('a new analysis alone reads no transcript, and makes the views anew', () => {
  const { db, json, text } = workspace(busySession());
  text('ingest');
  const before = dump(db);
  change(db, "DROP VIEW turns; UPDATE settings SET value = 'an older analysis' WHERE name = 'derived_by'");
  expect(json('ingest')).toMatchObject({ files_read: 0, sessions_updated: 1 });
  expect(dump(db)).toEqual(before);
});

/** Format 1 with enough turns for its upgrade to be caught in the middle. */
function largeOldDatabase() {
  const db = fixtureDatabase(1);
  change(
    db,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
     INSERT INTO fact_responses (session, message_id, part, record, ts, model, input, output, cache_read, cache_write,
       cache_write1h, web_searches, finished)
     SELECT session, 'msg_extra_' || i, 0, record, ts, model, i, 1, 0, 0, 0, 0, 1
     FROM n, (SELECT * FROM fact_responses LIMIT 1)`,
  );
  return db;
}

test('kill -9 at any moment of an upgrade loses nothing', async () => {
  const TOTALS = `SELECT count(*), sum(input_tokens), (SELECT count(*) FROM sessions), (SELECT count(*) FROM prompts),
    (SELECT count(*) FROM tool_calls), (SELECT count(verdict) FROM rewinds) FROM turns`;
  const empty = tempDir();
  const expected = archiveOf(empty, largeOldDatabase()).values(TOTALS);
  expect(expected[0][0]).toBeGreaterThan(20_000);

  const signals = [];
  for (const delay of [0, 20, 60, 150]) {
    const db = largeOldDatabase();
    const { child, ended } = start(['ingest', '--dir', empty, '--db', db]);
    // The copy is the first thing that an upgrade writes.
    while (!existsSync(`${db}.v1.bak`)) await setTimeout(1);
    await setTimeout(delay);
    child.kill('SIGKILL');
    signals.push((await ended).signal);
    expect(archiveOf(empty, db).values(TOTALS)).toEqual(expected);
  }
  expect(signals).toContain('SIGKILL');
});
