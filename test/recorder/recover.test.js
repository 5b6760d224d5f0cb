// The command that the warning prints, run on the real files.
import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from './support.js';

const LINES = 'one\n2\n3\n4\n5\n6\n7\n8\nnine\n';
const LIST = 'find . -type f -o -type l | sort | xargs ls -l | cut -c1-10; find . -type f | sort | xargs cksum';

function runWarning(machine, live) {
  const [, command] = /run: ccsleuth (.*)/.exec(live.shown.at(-1));
  return machine.attempt(...command.split(' '), '--yes');
}

test('it gives back exact bytes and modes, whatever a script did', () => {
  const machine = new Machine(
    { '.env': 'KEY=old', 'crlf.txt': 'a\r\nb\r\n', 'logo.png': Buffer.from([137, 0, 255]), 'run.sh': 'echo\n' },
    'chmod 600 .env; chmod 755 run.sh',
  );
  const live = new LiveSession(machine);
  const before = machine.sh(LIST);
  const really = 'rm .env run.sh; echo c > crlf.txt; echo x >> logo.png; mkdir made; echo new > made/new.js';
  let call;
  const target = live.turn('Generate', () => {
    call = live.bash('./generate', { really });
  });
  live.rewind(target);
  expect(machine.text('show', call)).toMatch(/-a\b/);
  expect(runWarning(machine, live).status).toBe(0);
  expect(machine.sh(LIST)).toBe(before);
  expect(lstatSync(join(machine.project, '.env')).mode & 0o777).toBe(0o600);
});

test('it keeps what the user changed between turns, in the same file too', () => {
  const machine = new Machine({ 'a.txt': LINES, 'mine.txt': 'mine\n' });
  const live = new LiveSession(machine);
  const target = live.turn('Generate', () => live.bash('./generate', { really: 'perl -pi -e s/one/ONE/ a.txt' }));
  machine.sh('perl -pi -e s/nine/NINE/ a.txt; echo edited > mine.txt');
  live.turn('Look');
  live.rewind(target);
  runWarning(machine, live);
  expect(machine.sh('cat a.txt mine.txt')).toBe(`${LINES.replace('nine', 'NINE')}edited\n`);
});

test('it writes nothing from a store that has lost the contents', () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  const live = new LiveSession(machine);
  live.rewind(live.turn('Generate', () => live.bash('./generate', { really: 'echo two > a.txt' })));
  rmSync(join(machine.kept, 'contents.git/objects'), { recursive: true });
  expect(runWarning(machine, live).stderr).toContain('a.txt');
  expect(readFileSync(join(machine.project, 'a.txt'), 'utf8')).toBe('two\n');
});

test('after "Restore code", it leaves alone what an earlier prompt that fits too had changed', () => {
  const machine = new Machine({ 'a.txt': 'one\n', 'b.txt': 'bee\n', 'c.txt': 'sea\n' });
  const live = new LiveSession(machine);
  live.turn('First', () => live.bash('echo two > a.txt'));
  const target = live.turn('Second', () => {
    live.edit('b.txt', 'bee', 'wasp');
    live.bash('echo lake > c.txt');
  });
  live.rewind(target, { conversation: false });
  expect(machine.rows("SELECT outcome, reason FROM rewind_files WHERE path LIKE '%a.txt'")).toEqual([
    'maybe-left-behind earlier-prompt',
  ]);
  runWarning(machine, live);
  expect(machine.sh('cat a.txt b.txt c.txt')).toBe('two\nbee\nsea\n');
});
