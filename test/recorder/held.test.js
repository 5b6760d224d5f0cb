// Whatever the recorder holds can be had.
import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { LiveSession, Machine } from './support.js';

const LIST = 'find . -type f | sort | xargs ls -l | cut -c1-10; find . -type f | sort | xargs cksum';
const LINES = 'one\n2\n3\n4\n5\n6\n7\n8\nnine\n';

/** Runs the command in a turn of its own, and returns the call with the files as they were before. */
function after(command, files, setUp = '') {
  const machine = new Machine(files, setUp);
  const live = new LiveSession(machine);
  const before = machine.sh(LIST);
  let call;
  const target = live.turn('Do it', () => {
    call = live.bash(command);
  });
  return { machine, live, before, call, target };
}

const apply = (machine, ...args) => machine.text('recover', ...args, '--apply', '--yes');

test("the project's own folder is made again", () => {
  const { machine, before, call } = after(
    'cd .. && rm -rf shop',
    { '.env': 'A=1\n', 'src/a.js': 'a\n' },
    'chmod 640 .env',
  );
  apply(Object.assign(Object.create(machine), { project: machine.home }), '--call', call);
  expect(machine.sh(LIST)).toBe(before);
});

test('more than 20,000 files come back, also after a clean-up', { timeout: 120_000 }, () => {
  const machine = new Machine({}, 'mkdir data; cd data; seq 20050 | split -l1 -a5 -d');
  const live = new LiveSession(machine);
  machine.snapshotInFull(live.id);
  const target = live.turn('Clean', () => live.bash('rm -r data'));
  live.turn('Look');
  machine.text('recorder', 'prune');
  apply(machine, '--prompt', target);
  expect(machine.sh('ls data | wc -l; cat data/x20049')).toBe('20050\n20050\n');
});

test.each(['rm -r data; echo new > a.txt', './tidy'])('Claude Code died during `%s`', (command) => {
  const machine = new Machine({ 'data/x.bin': Buffer.from([0, 1]), 'a.txt': 'old\n' }, 'chmod 600 data/x.bin');
  const live = new LiveSession(machine);
  const before = machine.sh(LIST);
  live.transcript.prompt('Tidy', () => live.fire('UserPromptSubmit', { prompt: 'Tidy' }));
  const call = live.transcript.call('Bash', { command });
  live.save();
  machine.sh('rm -r data; echo new > a.txt');
  apply(machine, '--call', call);
  expect(machine.sh(LIST)).toBe(before);
});

test.each([11, 70])('a small file that was flooded to %i MB comes back, and that can be undone', (megabytes) => {
  const { machine, before, call } = after(`head -c ${megabytes}000000 /dev/zero >> notes.txt`, {
    'notes.txt': 'mine\n',
  });
  const flooded = machine.sh(LIST);
  const { applied } = machine.json('recover', '--call', call, '--apply', '--yes');
  expect(machine.sh(LIST)).toBe(before);
  machine.text(...applied.undo.split(' ').slice(1), '--yes');
  expect(machine.sh(LIST)).toBe(flooded);
});

test('a flooded file that has changed again is refused with a command that gives its old version', () => {
  const { machine, call } = after('head -c 11000000 /dev/zero >> notes.txt', { 'notes.txt': 'mine\n' });
  truncateSync(join(machine.project, 'notes.txt'), 10);
  const [{ status, advice }] = machine.json('recover', '--call', call).rows;
  expect(status).toBe('cannot');
  machine.text(...advice.split(' ').slice(1));
  expect(machine.sh('cat ccsleuth-recovered/notes.txt')).toBe('mine\n');
});

test('a file that was deleted between turns, or after the session, comes back', () => {
  const { machine, live, before } = after('true', { 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' });
  const at = new Date().toISOString();
  machine.sh('sleep 0.5; rm a.txt b.txt');
  live.turn('Look');
  machine.sh('rm c.txt');
  apply(machine, '--file', 'a.txt', '--at', at);
  for (const name of ['b.txt', 'c.txt']) apply(machine, '--file', name);
  expect(machine.sh(LIST)).toBe(before);
});

test('a second terminal that is merely at work casts no doubt', () => {
  const machine = new Machine({ 'a.txt': 'old\n' });
  new LiveSession(machine, { name: 'other' }).turn('Think', () => {}, { stop: false });
  const live = new LiveSession(machine);
  live.rewind(live.turn('Generate', () => live.bash('./generate', { really: 'echo new > a.txt' })));
  expect(machine.json('recover', 'last').rows).toMatchObject([{ status: 'patched', certainty: 'exact' }]);
});

test.each([
  ['a folder by a file', 'rm -r data; echo flat > data'],
  ['a file by a folder', 'rm a.txt; mkdir -p a.txt/deep; echo x > a.txt/deep/x'],
])('replacing %s is taken back, and that can be undone', (_, command) => {
  const { machine, before, call } = after(command, { 'data/one/x.txt': 'x\n', 'a.txt': 'a\n' });
  const replaced = machine.sh(LIST);
  const { applied } = machine.json('recover', '--call', call, '--apply', '--yes');
  expect(machine.sh(LIST)).toBe(before);
  machine.text(...applied.undo.split(' ').slice(1), '--yes');
  expect(machine.sh(LIST)).toBe(replaced);
});

test('a folder that holds later work stays, and the file can still be had', () => {
  const { machine, call } = after('rm a.txt; mkdir a.txt; echo x > a.txt/x', { 'a.txt': 'a\n' });
  machine.sh('echo mine > a.txt/mine');
  expect(machine.json('recover', '--call', call).rows[0]).toMatchObject({ cause: 'now-folder' });
  const folder = join(tempDir(), 'old');
  machine.text('recover', '--call', call, '--to', folder);
  expect([readFileSync(join(folder, 'a.txt'), 'utf8'), machine.sh('ls a.txt')]).toEqual(['a\n', 'mine\nx\n']);
});

test("what a rewind threw away comes back: the user's edit alone, or everything", () => {
  const machine = new Machine({ 'a.txt': LINES });
  const live = new LiveSession(machine);
  const target = live.turn('Edit', () => {
    live.edit('a.txt', 'one', 'ONE');
    live.fire('PostToolUse', {
      tool_name: 'Write',
      tool_use_id: live.transcript.write('new.txt', 'new\n'),
      tool_input: { file_path: join(machine.project, 'new.txt') },
      duration_ms: 30,
    });
  });
  machine.sh('sleep 0.5; perl -pi -e s/nine/NINE/ a.txt');
  live.turn('Look');
  const beforeRewind = machine.sh(LIST);
  live.rewind(target);
  const [{ rewind_id }] = machine.json('rewinds').rows;
  const { applied } = machine.json('recover', rewind_id, '--apply', '--yes');
  expect([machine.sh('cat a.txt'), existsSync(join(machine.project, 'new.txt'))]).toEqual([
    LINES.replace('nine', 'NINE'),
    false,
  ]);
  machine.text(...applied.undo.split(' ').slice(1), '--yes');
  machine.text('recover', '--undo', rewind_id, '--yes');
  expect(machine.sh(LIST)).toBe(beforeRewind);
});
