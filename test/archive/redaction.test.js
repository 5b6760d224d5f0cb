import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { folderHolds } from '../support/stories.js';

const PLACES = {
  'a prompt': (session) => session.prompt('Log in as aardvark'),
  'a command': (session) => session.bash('login aardvark > out.txt'),
  'a path': (session) => session.write('aardvark.txt', ''),
  'an error': (session) => session.result(session.call('WebFetch', {}), {}, { error: 'aardvark is not allowed' }),
  'a message typed in mid-turn': (session) =>
    session.add({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'use aardvark' } }),
  "a hook's command": (session) => {
    const data = { type: 'hook_progress', hookName: 'PreToolUse:Bash', command: 'notify --as aardvark' };
    session.add({ type: 'progress', toolUseID: session.bash('ls'), data });
  },
  'a title': (session) =>
    session.records.push({ type: 'custom-title', customTitle: 'aardvark', sessionId: session.id }),
};

const cases = Object.keys(PLACES).flatMap((place) => ['X', 'XXXXXXXX', '[a longer notice]'].map((by) => [place, by]));

test.each(cases)('text in %s that is replaced by %s in the transcript leaves the archive', (place, replacement) => {
  const session = new Session('one', { checkpoints: false });
  session.prompt('Begin');
  PLACES[place](session);
  session.reply();
  const { db, files, text, values } = workspace(session);
  const COUNTS = 'SELECT (SELECT count(*) FROM prompts), (SELECT count(*) FROM tool_calls), count(*) FROM events';
  const before = values(COUNTS);
  text('search', 'begin');
  expect(folderHolds(db, 'aardvark')).toBe(true);

  put(files[0], readFileSync(files[0], 'utf8').replaceAll('aardvark', replacement));
  expect(values(COUNTS)).toEqual(before);
  expect(folderHolds(db, 'aardvark')).toBe(false);
});

test('text that is overwritten in the middle of a transcript that then grows leaves the archive', () => {
  const session = new Session('one', { checkpoints: false });
  session.prompt('Begin');
  for (const command of ['ls', 'login aardvark', 'ls']) session.bash(command, { result: { stdout: 'x'.repeat(9000) } });
  const { dir, db, files, text, json } = workspace(session);
  text('ingest');
  const sizeBefore = readFileSync(files[0]).length;
  session.reply();
  session.save(dir);
  expect(json('ingest').bytes_read).toBe(readFileSync(files[0]).length - sizeBefore);

  session.reply();
  session.save(dir);
  put(files[0], readFileSync(files[0], 'utf8').replaceAll('aardvark', 'XXXXXXXX'));
  text('ingest');
  expect(folderHolds(db, 'aardvark')).toBe(false);
});
