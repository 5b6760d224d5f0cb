// The incident commands on a session that the recorder watched.
import { expect, test } from 'vitest';
import { LiveSession, Machine } from '../recorder/support.js';

const machine = new Machine({ 'price.txt': '4\n', 'notes.txt': 'mine\n' });
const session = new LiveSession(machine);
const calls = [];
session.turn('Start the sale', () => calls.push(session.bash('./sale', { really: 'echo 0 > price.txt' })));
machine.sh('echo more >> notes.txt');
session.turn('Thanks');

test('show names what a script changed, and who saw it', () => {
  expect(machine.text('show', calls[0])).toContain('It wrote price.txt (the recorder saw it; no checkpoint).');
  expect(machine.json('show', calls[0]).changes).toMatchObject([
    { diff: '@@ -1,1 +1,1 @@\n-4\n+0\n', basis: 'recorder', exact: true },
  ]);
});

test('the timeline has the change that the script made, and the one made by hand', () => {
  expect(machine.text('session', '--timeline', '--format', 'plain')).toMatch(
    /\.\/sale → wrote price\.txt.*notes\.txt was changed, and no call accounts for it/s,
  );
});

test('blame lists a change by hand apart from those of calls', () => {
  expect(machine.json('blame', 'notes.txt')).toMatchObject({
    rows: [],
    changed_outside: [{ path: `${machine.project}/notes.txt`, session_id: session.id }],
  });
  expect(machine.text('blame', 'notes.txt')).toContain('1 change that no call made');
});
