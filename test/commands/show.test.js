import { appendFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { jsonl, put, Session } from '../support/session.js';
import { busySession } from '../support/stories.js';
import { lineOf, say, TOKEN, typeInMidTurn } from './incident-records.js';

const LONG_PROMPT = `Tidy up. ${'Keep the tests green. '.repeat(200)}That is all.`;

function tidying() {
  const session = new Session('tidy', { files: { 'old.py': 'print(1)\n', 'a.py': 'one\n' }, diffs: true });
  const prompt = session.prompt(LONG_PROMPT);
  session.bash('ls');
  typeInMidTurn(session, 'also delete old.py');
  say(session, 'Removing it as you asked.');
  const removal = session.bash('rm -v old.py', {
    writes: { 'old.py': null },
    input: { description: 'Remove the old script' },
    result: { stdout: `\u001b[1mremoved\u001b[0m old.py\nGH_TOKEN=${TOKEN}` },
  });
  const numbers = Array.from({ length: 500 }, (_, index) => `line ${index}`).join('\n');
  const long = session.bash('seq 500', { result: { stdout: numbers } });
  typeInMidTurn(session, 'thanks');
  return { session, prompt, removal, long };
}

const { session, prompt, removal, long } = tidying();
const busy = busySession();
const space = workspace(session, busy);
const [file] = space.files;

test('a call comes with what led to it and what came of it', () => {
  const shown = space.json('show', removal);
  expect(shown).toMatchObject({
    call_id: removal,
    command: 'rm -v old.py',
    description: 'Remove the old script',
    prompt: LONG_PROMPT,
    messages: [{ text: 'also delete old.py' }],
    said_before: 'Removing it as you asked.',
    calls_since_said: 0,
    output: 'removed old.py\nGH_TOKEN=[masked]',
    changes: [{ path: '/home/ann/shop/old.py', action: 'delete', diff: expect.stringContaining('-print(1)') }],
    transcript_gone: false,
  });
  expect([shown.before.map((entry) => entry.type), shown.after[0].command]).toEqual([
    ['prompt', 'call', 'event'],
    'seq 500',
  ]);
});

test('words that were said before an earlier call are not passed off as the reason for this one', () => {
  expect(space.text('show', long)).toContain('Claude said, 1 call earlier');
});

test("a subagent's call comes with its task, and the call that started it with its changes", () => {
  const own = new Session('delegating');
  own.prompt('Tidy up');
  const calls = [];
  own.subagent('Remove the logs', () => calls.push(own.bash('rm a.log')));
  calls.push(own.bash('ls'));
  const { json, text } = workspace(own);
  expect(calls.map((call) => json('show', call))).toMatchObject([
    { prompt: 'Tidy up', subagent_task: 'Remove the logs' },
    { prompt: 'Tidy up', subagent_task: null },
  ]);
  const start = `${own.id.slice(0, 8)}:${lineOf(own, '"name":"Agent"')}`;
  expect(text('show', start)).toMatch(/What the subagent changed.*deleted a\.log/s);
  expect(text('show', start)).not.toContain('No change');
});

test('a folder that was removed comes with the files that are known to have been in it', () => {
  const own = new Session('folder');
  own.prompt();
  own.write('old/a.txt', 'one\n');
  const call = own.bash('rm -r old');
  expect(workspace(own).text('show', call)).toMatch(/deleted old\/a\.txt.*-one/s);
});

test('a file that was moved is not shown as lines that were lost', () => {
  const own = new Session('move', { files: { 'a.txt': 'one\n' }, diffs: true });
  own.prompt();
  const call = own.bash('mv a.txt b.txt', { writes: { 'a.txt': null, 'b.txt': 'one\n' } });
  expect(
    workspace(own)
      .text('show', call)
      .match(/^It moved a.txt to b.txt|^ +[-+]one/gm),
  ).toEqual(['It moved a.txt to b.txt', '  +one']);
});

test('long output loses its middle unless --full is given', () => {
  expect(space.text('show', long)).toMatch(/line 19\n.*left out.*\n.*line 480\n/);
  expect(space.text('show', long, '--full')).toContain('line 250\n');
});

test('an id, its start, the line of the call and the line of its result all name the call', () => {
  const line = lineOf(session, 'rm -v');
  const names = [
    removal.slice(0, 12),
    `${file}:${line}`,
    `${session.id}.jsonl:${line}`,
    `${session.id.slice(0, 4)}:${line + 1}`,
  ];
  expect(names.map((name) => space.json('show', name).call_id)).toEqual(names.map(() => removal));
});

test('prompts, events and replies can be shown too', () => {
  const at = (text) => space.json('show', `${file}:${lineOf(session, text)}`);
  expect(space.json('show', prompt.slice(0, 8))).toMatchObject({ type: 'prompt', prompt: LONG_PROMPT, call_id: null });
  expect(at('also delete')).toMatchObject({ type: 'event', event: { detail: 'also delete old.py' } });
  expect(at('file-history-snapshot').passages).toMatchObject([{ text: expect.stringContaining('trackedFileBackups') }]);
  expect(at('Removing it')).toMatchObject({ type: 'line', passages: [{ text: 'Removing it as you asked.' }] });
});

test('every record that a report prints is accepted, whatever its transcript is called', () => {
  const own = workspace(busySession());
  renameSync(own.files[0], join(dirname(own.files[0]), '254.jsonl'));
  const reports = [
    ['session'],
    ['session', '--timeline'],
    ['findings'],
    ['rewinds', 'last'],
    ['checkpoints', '--prompt', busy.records[0].uuid],
    ['blame', 'b.txt'],
    ['search', 'three'],
  ];
  const printed = reports.map((args) => own.text(...args).match(/\S*[a-z]\S*:\d+\b/g));
  expect(printed).not.toContain(null);
  const records = [...new Set(printed.flat())];
  expect(records.filter((record) => !/^(?:254\.jsonl|agent-[0-9a-f]{8}):\d+$/.test(record))).toEqual([]);
  for (const record of records) expect(`${own.json('show', record).source_line}`).toBe(record.split(':')[1]);
});

test('with the transcript gone, it shows what the archive has and says so', () => {
  const own = workspace(tidying().session);
  own.text('ingest');
  rmSync(own.files[0]);
  expect(own.json('show', `${session.id.slice(0, 8)}:${lineOf(session, 'rm -v')}`)).toMatchObject({
    command: 'rm -v old.py',
    messages: [{ text: 'also delete old.py' }],
    said_before: null,
    output: null,
    transcript_gone: true,
  });
  expect(own.text('show', removal)).toContain('The transcript is gone');
});

test('a line that could not be read is shown as such', () => {
  const own = workspace(tidying().session);
  appendFileSync(own.files[0], '{"broken\n');
  expect(own.json('show', `${own.files[0]}:${session.records.length + 1}`).problem).toBe('not valid JSON');
});

test('what names nothing, or more than one thing, is refused with the reason', () => {
  const own = workspace();
  for (const name of ['one', 'two']) {
    const other = new Session(name);
    other.prompt();
    put(join(own.dir, name, 'log.jsonl'), jsonl(other.records));
  }
  const refusal = (where, typed) => where.attempt('show', typed).stderr;
  expect(refusal(own, 'log.jsonl:1')).toMatch(/fits 2 transcripts.*one.log.jsonl:1.*two.log.jsonl:1/s);
  expect(own.json('show', 'two/log.jsonl:1').type).toBe('prompt');
  expect(refusal(space, 'toolu_')).toMatch(/is the start of \d+ ids/);
  expect(refusal(space, 'zzz')).toContain('No call or prompt has an id');
  expect(refusal(space, session.id.slice(0, 8))).toContain(`ccsleuth session ${session.id.slice(0, 8)}`);
  expect(refusal(space, 'zzz:1')).toContain('No transcript that was read is called "zzz"');
  expect(refusal(space, `${file}:999`)).toContain('has no record on line 999');
});
