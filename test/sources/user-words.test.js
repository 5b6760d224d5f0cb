// What the user typed and what they refused, as against what a program wrote in their name.
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const says = (session, content) => session.add({ type: 'user', message: { role: 'user', content } });
const part = (text) => ({ type: 'text', text });
const OPENED = '<ide_opened_file>The user opened a.py.</ide_opened_file>';

test('notes are no prompts, and no part of one', () => {
  const session = new Session();
  says(session, OPENED);
  says(session, [part('<ide_selection>x = 1</ide_selection>'), part('<system-reminder>Be brief.</system-reminder>')]);
  says(session, '<user-prompt-submit-hook>On main</user-prompt-submit-hook>');
  session.prompt(`${OPENED}\n<system-reminder>Be brief.</system-reminder> Fix it`);
  session.prompt([part(OPENED), { type: 'image' }]);
  session.prompt('<ide_selection> shows up in my titles');
  const { values } = workspace(session);
  expect(values('SELECT text FROM prompts ORDER BY ts')).toEqual([
    'Fix it',
    '',
    '<ide_selection> shows up in my titles',
  ]);
  expect(values('SELECT title FROM sessions')).toEqual(['Fix it']);
});

test('a note before the next prompt does not hide a rewind', () => {
  const session = new Session();
  says(session, OPENED);
  const target = session.prompt('Tidy up');
  session.bash('rm a.py');
  session.rewind(target, { menu: false });
  says(session, OPENED);
  session.prompt('Start again');
  session.reply();
  expect(workspace(session).values('SELECT target_prompt_id, verdict FROM rewinds')).toEqual([[target, 'unsafe']]);
});

test('the words of a side command are found, and shown with the change that followed', () => {
  const session = new Session();
  session.prompt();
  for (const [name, words] of [
    ['/usage', ''],
    ['/btw', 'drop the old sketches'],
  ]) {
    const content = `<command-name>${name}</command-name>\n<command-args>${words}</command-args>`;
    session.add({ type: 'system', subtype: 'local_command', content });
  }
  session.bash('rm a.svg');
  const { values, json, text } = workspace(session);
  expect(values('SELECT kind, name FROM events')).toEqual([['side-command', '/btw']]);
  expect(text('search', 'sketches')).toContain('/btw drop the old sketches');
  expect(json('blame', 'a.svg').rows[0].messages).toEqual(['/btw drop the old sketches']);
});

test('a refusal that gives a reason is not taken for Esc', () => {
  const session = new Session('refusals', { version: '2.1.281' });
  const declined = "The user doesn't want to proceed with this tool use.";
  session.prompt();
  for (const error of [declined, `${declined} To tell you how to proceed, the user said:\nno`, 'Contains a glob'])
    session.bash('make && rm a.py', { error, toolDenialKind: 'user-rejected' });
  session.bash('rm a.py', { error: 'Tool permission request failed: Error: Stream closed' });
  expect(workspace(session).values('SELECT outcome, refused_by FROM tool_calls ORDER BY ts')).toEqual([
    ['interrupted', null],
    ['not-run', 'user'],
    ['not-run', 'permission'],
    ['not-run', 'permission'],
  ]);
});

test("in early 2.0, an error that is the user's own words is a refusal", () => {
  const session = new Session('reasons', { version: '2.0.5' });
  session.prompt();
  const reasons = ['please add the icon first', 'Hold on, we need a test for that'];
  for (const error of [...reasons, "fatal: I don't handle protocol 'x'", 'No such file'])
    session.bash('git commit -am x && git push', { error });
  expect(workspace(session).values('SELECT outcome, refused_by FROM tool_calls ORDER BY ts')).toEqual([
    ['not-run', 'user'],
    ['not-run', 'user'],
    ['failed', null],
    ['failed', null],
  ]);
});
