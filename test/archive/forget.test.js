import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { forgetSessions } from '../../src/archive/forget.js';
import { quoted } from '../../src/output/paste.js';
import { ENV, MAIN, run, workspace } from '../support/cli.js';
import { jsonl, Session } from '../support/session.js';
import { folderHolds, forkOf } from '../support/stories.js';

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
  return { ...space, old, kept, holds: (word) => folderHolds(space.db, word) };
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

test.each(['client', 'x', 'work', '/work/client', 'CLIENT-X'])('--project %s matches no project exactly', (name) => {
  const { attempt, values } = setUp();
  expect(attempt('forget', '--project', name, '--yes').status).not.toBe(0);
  expect(values('SELECT count(*) FROM sessions')).toEqual([2]);
});

test('a name that two projects have is refused, and both are named', () => {
  const { dir, attempt, values } = setUp();
  sessionWith('okapi', { project: '/other/client-x' }).save(dir);
  const { status, stderr } = attempt('forget', '--project', 'client-x', '--yes');
  expect(status).not.toBe(0);
  expect(stderr).toContain('/work/client-x');
  expect(stderr).toContain('/other/client-x');
  expect(values('SELECT count(*) FROM sessions')).toEqual([3]);
});

describe('when nothing says which of two sessions is the fork', () => {
  /** With `forkFirst`, the fork goes on before the original does, so that time points the wrong way. */
  function twins(forkFirst) {
    const parent = sessionWith('aardvark');
    const fork = forkOf(parent, 'fork');
    fork.prompt('Only in the fork');
    parent.wait(forkFirst ? 3600 : 1).prompt('Only in the original');
    return { ...workspace(parent, fork), parent, fork };
  }
  const PROMPTS = 'SELECT text FROM prompts ORDER BY ts';

  test.each([true, false])("forgetting the fork keeps the original's history (fork first: %s)", (forkFirst) => {
    const { fork, attempt, values } = twins(forkFirst);
    expect(attempt('forget', fork.id, '--yes').status).toBe(1);
    expect(values(PROMPTS)).toEqual(['Please handle aardvark', 'Only in the original']);
  });

  test.each([true, false])('forgetting the original fails, and gives a command for this database (%s)', (forkFirst) => {
    const { parent, db, attempt, values } = twins(forkFirst);
    const { status, stdout } = attempt('forget', parent.id, '--yes');
    expect([status, stdout.includes('Forgot'), folderHolds(db, 'aardvark')]).toEqual([1, false, true]);
    const advised = /ccsleuth (forget .*)/.exec(stdout)[1].split(' ');
    expect(run([...advised, '--yes']).status).toBe(0);
    expect(values(PROMPTS)).toEqual(['Only in the fork']);
    expect(folderHolds(db, 'aardvark')).toBe(false);
  });

  test('a piped answer agrees to the first question alone', () => {
    const { parent, dir, db } = twins(true);
    expect(run(['forget', parent.id, '--dir', dir, '--db', db], { input: 'y\ny\n' }).status).toBe(1);
    expect(folderHolds(db, 'aardvark')).toBe(true);
  });

  // This is util-linux's `script`, which gives the program a terminal.
  test.runIf(process.platform === 'linux').each([
    ['y', 0, false],
    ['n', 1, true],
  ])('on a terminal it asks, and the answer is %s', async (answer, status, isTextLeft) => {
    const { parent, dir, db } = twins(true);
    const command = [process.execPath, MAIN, 'forget', parent.id, '--dir', dir, '--db', db].map(quoted).join(' ');
    const terminal = spawn('script', ['-qec', command, '/dev/null'], { env: ENV });
    const answers = ['y', answer];
    terminal.stdout.on('data', (shown) => shown.includes('[y/N]') && terminal.stdin.write(`${answers.shift()}\n`));
    expect((await once(terminal, 'exit'))[0]).toBe(status);
    expect([answers, folderHolds(db, 'aardvark')]).toEqual([[], isTextLeft]);
  });
});

test('when the file cannot be rewritten at once, the next run finishes the job', () => {
  const { old, db, holds, attempt, text } = setUp();
  const reader = new Database(db);
  reader.exec('BEGIN').prepare('SELECT * FROM sessions').all();
  expect(attempt('forget', old.id, '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('their text stays'),
  });
  reader.close();
  text('edits');
  expect([holds('aardvark'), holds('zebra')]).toEqual([false, true]);
});

test('a run that is stopped between the removal and the rewrite is finished by the next', () => {
  const { old, db, holds, text } = setUp();
  const archive = new Database(db);
  forgetSessions(archive, [old.id], false);
  archive.close();
  expect(holds('aardvark')).toBe(true);
  text('edits', '--no-ingest');
  expect([holds('aardvark'), holds('zebra')]).toEqual([false, true]);
});
