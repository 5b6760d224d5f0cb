import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

function safeRewind(name) {
  const session = new Session(name, { project: `/work/${name}`, files: { 'a.txt': 'one\n' } });
  const target = session.prompt();
  session.edit('a.txt', 'one', 'two');
  session.bash('ls');
  session.rewind(target).prompt();
  return session;
}

test('a session that cannot be analysed is named and uncertain, and blocks nothing', () => {
  const [broken, sound] = [safeRewind('broken'), safeRewind('sound')];
  const { db, attempt, text, values } = workspace(broken, sound);
  const VERDICTS = 'SELECT verdict FROM rewinds ORDER BY project';
  expect(values(VERDICTS)).toEqual(['safe', 'safe']);

  // No transcript is known to make the analysis throw, so a stored fact is spoiled instead.
  const archive = new Database(db);
  const key = archive
    .prepare('UPDATE session_keys SET stale = 1 WHERE session_id = ? RETURNING id')
    .pluck()
    .get(broken.id);
  archive.prepare("UPDATE fact_results SET detail = '{' WHERE session = ?").run(key);
  archive.close();

  expect(attempt('ingest')).toMatchObject({ status: 0, stderr: expect.stringContaining('could not be analysed') });
  expect(values(VERDICTS)).toEqual(['uncertain', 'safe']);
  expect(values('SELECT problem FROM ingest_problems')).toEqual([expect.stringContaining(broken.id)]);
  text('forget', broken.id, '--yes');
  expect([values(VERDICTS), values('SELECT problem FROM ingest_problems')]).toEqual([['safe'], []]);
});
