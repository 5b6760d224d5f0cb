// With the recorder, bytes are sure. Whose change it was, and who may see the bytes, are other questions.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from './support.js';

const modeOf = (machine, name) => (statSync(join(machine.project, name)).mode & 0o777).toString(8);

test('what the user saved while the tests ran is offered, and a snapshot that they wrote is taken back', () => {
  const machine = new Machine({ 'mail.js': 'help\n', 'a.snap': 'old\n' });
  const live = new LiveSession(machine);
  live.rewind(live.turn('Test', () => live.bash('npx jest', { really: 'echo support > mail.js; echo new > a.snap' })));
  machine.text('recover', 'last', '--apply', '--yes');
  expect(machine.sh('cat mail.js a.snap')).toBe('support\nold\n');
  machine.text('recover', 'last', '--apply', '--yes', '--inexact');
  expect(machine.sh('cat mail.js')).toBe('help\n');
});

test('an edit by hand that a restore would wipe out is never safe', () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  const live = new LiveSession(machine);
  const target = live.turn('Edit', () => live.edit('a.txt', 'one', 'two'));
  machine.sh('sleep 0.45; echo mine >> a.txt');
  live.turn('Look');
  expect(machine.json('checkpoints', 'last').rows[0]).toMatchObject({
    verdict: 'unsafe',
    files: [{ outcome: 'overwritten' }],
  });
  live.rewind(target);
  expect(live.shown.join()).toContain('a.txt');
});

test('permissions come back, of a folder too', () => {
  const machine = new Machine({ '.env': 'A=1\n', 'vault/a.txt': 'one\n' }, 'chmod 600 .env; chmod 700 vault');
  const live = new LiveSession(machine);
  live.rewind(live.turn('Open up', () => live.bash('chmod 666 .env && rm -r vault')));
  machine.text('recover', 'last', '--apply', '--yes');
  expect([modeOf(machine, '.env'), modeOf(machine, 'vault')]).toEqual(['600', '700']);
});

test.each([
  ['looks secret', '.env'],
  ['is ignored', 'local.conf'],
  ['may not be read by Claude', 'payroll/march.csv'],
])('the lines of a file that %s, and that no transcript holds, are printed only on request', (_, name) => {
  const settings = JSON.stringify({ permissions: { deny: ['Read(./payroll/**)'] } });
  const files = { [name]: 'MOTTO=swordfish\n', '.gitignore': 'local.conf\n', '.claude/settings.json': settings };
  const machine = new Machine(files, 'git init -q');
  const live = new LiveSession(machine);
  let call;
  live.turn('Add', () => {
    call = live.bash(`echo MORE=1 >> ${name}`);
  });
  for (const args of [
    ['show', call],
    ['show', call, '--json'],
    ['blame', join(machine.project, name), '--patch', '--json'],
    ['session', 'last', '--format', 'html'],
  ])
    expect(machine.text(...args)).not.toContain('swordfish');
  expect(machine.text('show', call, '--show-secrets')).toContain('swordfish');
  expect(machine.text('blame', join(machine.project, name), '--patch', '--show-secrets')).toContain('swordfish');

  const patch = (env) => machine.attemptWith(env, 'recover', '--call', call).stdout;
  expect(patch({ CLAUDECODE: '1' })).not.toContain('swordfish');
  expect(patch({})).toContain('swordfish');
});
