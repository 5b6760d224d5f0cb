// Windows does not let a file be replaced while another program has it open.
import { closeSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { whenReleased } from '../../src/held-open.js';
import { LiveSession } from '../recorder/support.js';
import { tempDir, workspace } from '../support/cli.js';
import { busySession } from '../support/stories.js';
import { PlainMachine } from './support.js';

const ADVICE = 'another program has it open, or it is read-only. Close it there, and run this again.';

/** A change that fails with these codes, one for each try, and then works. */
function failingWith(...codes) {
  return () => {
    if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() });
  };
}

test('a busy file is tried again, and then named with what to do', () => {
  expect(() => whenReleased('a.txt', failingWith('EBUSY', 'EBUSY'))).not.toThrow();
  expect(() => whenReleased('a.txt', failingWith(...Array(20).fill('EBUSY')))).toThrow(`a.txt: ${ADVICE}`);
  expect(() => whenReleased('a.txt', failingWith('ENOSPC'))).toThrow('ENOSPC');
});

describe.runIf(process.platform === 'win32')('while a file is open', () => {
  function whileOpen(file, work) {
    const handle = openSync(file, 'r');
    try {
      return work();
    } finally {
      closeSync(handle);
    }
  }

  test('--apply writes the other files, says what to do, and finishes when it is run again', () => {
    const machine = new PlainMachine({ 'a.txt': 'one\n', 'b.txt': 'one\n' });
    const live = new LiveSession(machine);
    const really = machine.writing({ 'a.txt': 'two\n', 'b.txt': 'two\n' });
    const prompt = live.turn('Generate', () => live.bash('./generate', { really }));
    const apply = () => machine.attempt('recover', '--prompt', prompt, '--apply', '--yes');
    const { status, stderr } = whileOpen(join(machine.project, 'a.txt'), apply);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`a.txt: ${ADVICE}`)]);
    expect(machine.files()).toEqual({ 'a.txt': 'two\n', 'b.txt': 'one\n' });
    expect([apply().status, machine.files()]).toEqual([0, { 'a.txt': 'one\n', 'b.txt': 'one\n' }]);
  });

  test('export says what to do', () => {
    const [{ dir, text, attempt }, folder] = [workspace(busySession()), tempDir()];
    text('export', folder);
    busySession('another').save(dir);
    const sessions = readdirSync(folder, { recursive: true }).find((name) => /sessions.*\.parquet$/.test(name));
    const { status, stderr } = whileOpen(join(folder, sessions), () => attempt('export', folder));
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${join(folder, sessions)}: ${ADVICE}`)]);
  });
});
