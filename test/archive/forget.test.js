import { appendFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { run, workspace } from '../support/cli.js';
import { jsonl, Session } from '../support/session.js';
import { forkOf } from '../support/stories.js';

function sessionWith(word, options) {
  const session = new Session(word, options);
  session.prompt(`Please handle ${word}`);
  session.bash(`echo ${word.repeat(900)} > ${word}.txt`);
  session.write('run.sh', `echo ${word}`);
  return session;
}

function setUp() {
  const old = sessionWith('aardvark', { project: '/work/client-x', start: '2026-03-01T10:00:00Z' });
  const kept = sessionWith('zebra');
  const space = workspace(old, kept);
  space.text('ingest');
  const holds = (word) =>
    readdirSync(dirname(space.db)).some((name) => readFileSync(join(dirname(space.db), name)).includes(word));
  return { ...space, old, kept, holds };
}

test.each([['--project', 'client-x'], ['--before', '2026-04'], ['--until', '2026-03-01'], ['--session']])(
  'forget %s removes the text for good',
  (flag, value) => {
    const { old, kept, db, files, holds, text, values } = setUp();
    cpSync(db, `${db}.v1.bak`);
    expect(holds('aardvark')).toBe(true);
    expect(text('forget', flag, value ?? old.id.slice(0, 6), '--yes')).toContain('Forgot 1 session');
    expect([holds('aardvark'), holds('zebra')]).toEqual([false, true]);

    appendFileSync(files[0], jsonl(old.records));
    expect(values('SELECT session_id FROM sessions')).toEqual([kept.id]);
    expect(holds('aardvark')).toBe(false);
  },
);

test('it asks first', () => {
  const { dir, db, holds } = setUp();
  const answer = (input) => run(['forget', '--project', 'client-x', '--dir', dir, '--db', db], { input });
  for (const input of ['', 'n\n'])
    expect(answer(input)).toMatchObject({ status: 1, stderr: expect.stringContaining('Forget 1 session for good?') });
  expect(holds('aardvark')).toBe(true);
  expect([answer('y\n').status, holds('aardvark')]).toEqual([0, false]);
});

test('it needs to be told what', () => {
  expect(setUp().attempt('forget', '--yes').status).toBe(2);
});

test('forks lose their copies too, whether made before or after', () => {
  const { old, dir, holds, text, values } = setUp();
  const [earlier, later] = ['earlier', 'later'].map((name) => forkOf(old, name));
  earlier.prompt('Own work');
  earlier.save(dir);
  text('forget', old.id, '--yes');
  later.save(dir);
  expect(values(`SELECT text FROM prompts WHERE session_id IN ('${earlier.id}', '${later.id}')`)).toEqual(['Own work']);
  expect(holds('aardvark')).toBe(false);
});
