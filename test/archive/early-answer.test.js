// `edits --since` prints before older sessions are read. Its answer must not depend on that.
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { planUpdate } from '../../src/archive/ingest/plan.js';
import { findSources } from '../../src/sources/transcripts/find.js';
import { archiveOf, workspace } from '../support/cli.js';
import { put } from '../support/session.js';
import { busySession, dump, forkOf } from '../support/stories.js';

const [OLD, NEW] = ['2026-03-01T10:00:00Z', '2026-09-01T10:00:00Z'];

function history() {
  const old = busySession('old', { start: OLD });
  const fork = forkOf(old, 'fork', { start: NEW });
  fork.prompt();
  fork.bash('echo 1 > fork.txt');
  // Its subagent wrote the script long ago, and the session runs it now.
  const resumed = busySession('resumed', { start: OLD });
  resumed.subagent('Write a script', () => resumed.write('fix.sh', 'sed -i s/a/b/ fixed.txt'));
  resumed.wait((Date.parse(NEW) - Date.parse(OLD)) / 1000).prompt();
  resumed.bash('bash fix.sh');
  const misdated = busySession('misdated', { start: NEW });

  const { dir, files } = workspace(old, fork, resumed, misdated);
  for (const name of readdirSync(dir, { recursive: true })) utimesSync(join(dir, name), new Date(OLD), new Date(OLD));
  for (const file of files.slice(1, 3)) utimesSync(file, new Date(NEW), new Date(NEW));
  put(join(dir, 'file-history', old.id, 'copied-later@v1'), '');
  return { dir, old };
}

test('only a session that ended before the date is left for later', () => {
  const { dir, old } = history();
  const sources = findSources([dir]);
  const empty = workspace();
  empty.text('ingest');
  const db = new Database(empty.db);
  const { changed } = planUpdate(db, sources, '2026-08-01T00:00:00.000Z');
  db.close();
  const later = sources.filter((source) => !changed.some((each) => each.source === source));
  expect(later.length).toBeGreaterThan(1);
  expect(later).toEqual(sources.filter(({ path }) => path.includes(old.id)));
});

test('the answer and the archive are the same as after reading everything first', () => {
  const { dir } = history();
  const [early, whole] = [archiveOf(dir), archiveOf(dir)];
  whole.text('ingest');
  const report = early.json('edits', '--since', '2026-08');
  expect(report.totals.bash_edits).toBe(3);
  expect(report).toEqual(whole.json('edits', '--since', '2026-08'));
  expect(dump(early.db)).toEqual(dump(whole.db));
});

test('with nothing that recent, it does not claim that there are no transcripts', () => {
  const { dir } = history();
  expect(archiveOf(dir).attempt('edits', '--since', '2099')).toMatchObject({ status: 0, stderr: '' });
});
