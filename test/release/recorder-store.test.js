// Store v1, as the hook of 0.1.0 left it in the middle of a turn. In the first turn a script changed a.txt, made
// new.txt and removed tools/run.sh, and that turn was rewound. In the second, a script has changed b.txt.
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../recorder/support.js';
import { jsonl, Session } from '../support/session.js';
import { unpackHome } from './stored-home.js';

const SESSION = 'd29eae13-72c3-9624-7daf-62745d10c351';
const FIRST_REWIND = 'c745d662';
const SECOND_PROMPT = '0e55b53f-69cb-5c00-7eda-0521ea192936';

function upgraded() {
  const machine = Object.assign(new Machine(), { sessionId: SESSION });
  unpackHome('0.1.0/recorder-store.json', machine.home);
  return machine;
}

const contentsOf = (machine, ...names) => names.map((name) => readFileSync(join(machine.project, name), 'utf8'));

test('its rewind has a verdict, and the files come back even after a clean-up', () => {
  const machine = upgraded();
  machine.text('recorder', 'prune');
  expect(machine.rows('SELECT substr(rewind_id, 1, 8), verdict FROM rewinds')).toEqual([`${FIRST_REWIND} unsafe`]);
  expect(machine.rows('SELECT path, outcome FROM rewind_files ORDER BY 1')).toEqual([
    'a.txt left-behind',
    'new.txt left-behind',
    'tools/run.sh left-behind',
  ]);
  machine.text('recover', FIRST_REWIND, '--apply', '--yes');
  expect(contentsOf(machine, 'a.txt', 'tools/run.sh', 'b.txt')).toEqual(['one\n', 'echo run\n', 'second\n']);
  expect(statSync(join(machine.project, 'tools/run.sh')).mode & 0o777).toBe(0o755);
  expect(existsSync(join(machine.project, 'new.txt'))).toBe(false);
});

test("the session goes on under today's hook, and a rewind reaches back across the upgrade", () => {
  const machine = upgraded();
  const transcript = join(machine.config, 'projects', machine.project.replace(/[^a-z0-9]/gi, '-'), `${SESSION}.jsonl`);
  const fire = (event, more) => machine.fire(event, { transcript_path: transcript, ...more });

  const rest = new Session('after the upgrade', { project: machine.project, pace: 0 });
  Object.defineProperties(rest, { id: { value: SESSION }, now: { get: Date.now, set() {} } });
  // So that the new records follow the last of the old.
  rest.add(JSON.parse(readFileSync(transcript, 'utf8').trim().split('\n').at(-1)));
  const began = Date.now();
  const call = rest.call('Bash', { command: './paint' });
  machine.sh('echo green > c.txt');
  fire('PostToolUse', { tool_name: 'Bash', tool_use_id: call, duration_ms: Date.now() - began });
  rest.result(call, { stdout: '', stderr: '', interrupted: false });
  rest.reply();
  appendFileSync(transcript, jsonl(rest.records.slice(1)));
  // The release has already warned of the first rewind.
  expect(fire('Stop')).toBe('');

  fire('ModDialogOpened');
  const warning = fire('ModRewound', { target: SECOND_PROMPT });
  expect(warning).toContain('left changes in 2 files: b.txt, c.txt');
  expect(machine.json('recorder', 'status').gaps).toEqual([]);
  machine.text('recover', /recover (\w+)/.exec(warning)[1], '--apply', '--yes');
  expect(contentsOf(machine, 'a.txt', 'b.txt', 'c.txt')).toEqual(['two\n', 'first\n', 'red\n']);
});
