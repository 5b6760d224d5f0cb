// The hook reads each call before it runs, so the journal alone tells whose a change is.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from './support.js';

const lastWarning = (live) => live.shown.at(-1) ?? '';

test('the journal names the files and what git does, and holds no text of the command', () => {
  const machine = new Machine();
  const command = 'echo hunter2 > a.txt && git commit -am hunter2 && git push';
  machine.fire('PreToolUse', { tool_name: 'Bash', tool_use_id: 'toolu_1', tool_input: { command } });
  expect(machine.journal().at(-1)).toMatchObject({
    kind: 'call',
    call: 'toolu_1',
    folder: machine.project,
    changes: [{ path: `${machine.project}/a.txt`, action: 'write' }],
    gitActs: [{ act: 'commit' }, { act: 'push' }],
  });
  expect(readFileSync(machine.journalFile(), 'utf8')).not.toContain('hunter2');
});

test("what the user saves while Claude reads or thinks is not taken for Claude's", () => {
  const machine = new Machine({ 'a.txt': 'a\n', 'mine.txt': 'one\n', 'also-mine.txt': 'one\n' });
  const live = new LiveSession(machine);
  const target = live.turn('Work', () => {
    live.bash('cat a.txt', { really: 'echo two > mine.txt' });
    live.bash('echo b > a.txt');
  });
  live.turn('Think', () => machine.sh('echo two > also-mine.txt; sleep 0.45'));
  live.rewind(target);
  expect(lastWarning(live)).toContain('a.txt');
  expect(lastWarning(live)).not.toContain('mine.txt');
  expect(machine.json('rewinds').rows).toHaveLength(1);
});

test('a call that was stopped is still the author of what it named', () => {
  const machine = new Machine({ 'a.txt': 'a\n' });
  const live = new LiveSession(machine);
  const stopped = () => {
    live.announce('Bash', { command: 'echo b > a.txt; sleep 100; echo c > never.txt' });
    machine.sh('echo b > a.txt');
    live.save();
    live.fire('Interrupt');
  };
  live.rewind(live.turn('Work', stopped, { stop: false }));
  expect(lastWarning(live)).toContain('left changes in 1 file: a.txt');
});
