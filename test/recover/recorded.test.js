// With the recorder's real hook: exact bytes where no transcript could tell, and the user's own edits kept.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from '../recorder/support.js';
import { treeOf } from './project.js';

const LONG = Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join('');
const FILES = { '.env': 'KEY=1\r\nEND', 'data.bin': Buffer.from([0, 255]), 'long.txt': LONG, 'mine.txt': 'mine\n' };

function session() {
  const machine = new Machine(FILES, 'chmod 600 .env && ln -s long.txt latest');
  return { machine, live: new LiveSession(machine), wanted: treeOf(machine.project) };
}

test("all that a script did comes back exactly, with each file's permissions", () => {
  const { machine, live, wanted } = session();
  const really = 'rm .env latest; echo x > data.bin; chmod +x mine.txt; mkdir out2; echo y > out2/new.txt';
  live.rewind(live.turn('Generate', () => live.bash('./generate', { really })));
  const { rows } = machine.json('recover', 'last', '--apply', '--yes');
  expect(rows.map(({ basis, certainty }) => `${basis} ${certainty}`)).toEqual(Array(5).fill('recorder exact'));
  expect(treeOf(machine.project)).toEqual(wanted);
  expect(statSync(join(machine.project, '.env')).mode & 0o777).toBe(0o600);
});

test('what changed between turns, or since, is kept', () => {
  const { machine, live, wanted } = session();
  const rename = (number) => `sed -i 's/^line ${number}$/row/' long.txt`;
  const target = live.turn('One', () => live.bash('./one', { really: rename(1) }));
  // A write just after a turn may be that of a Stop hook.
  machine.sh(`sleep 0.5; ${rename(7)}; echo more >> mine.txt`);
  live.turn('Two', () => live.bash('./two', { really: rename(13) }));
  live.rewind(target);
  machine.sh(rename(19));
  const { rows } = machine.json('recover', 'last', '--apply', '--yes');
  expect(rows).toMatchObject([{ status: 'patched', merged: true }, { cause: 'side-by-side' }]);
  const long = LONG.replace('line 7', 'row').replace('line 19', 'row');
  expect(treeOf(machine.project)).toEqual({ ...wanted, 'long.txt': long, 'mine.txt': 'mine\nmore\n' });
});

test('--call and --file --at read the snapshots, and claim nothing once those are gone', () => {
  const { machine, live } = session();
  let call, between;
  live.turn('Generate', () => {
    call = live.bash('./one', { really: 'echo first > mine.txt' });
    between = new Date().toISOString();
    live.bash('./two', { really: 'echo second > mine.txt; rm .env' });
  });
  expect(machine.json('recover', '--file', 'mine.txt', '--at', between).patch).toContain('-second\n+first\n');
  expect(machine.json('recover', '--call', call).rows).toMatchObject([{ cause: 'does-not-fit' }]);
  expect(machine.json('show', call).changes).toMatchObject([
    { basis: 'recorder', diff: expect.stringContaining('-mine') },
  ]);

  const objects = join(machine.kept, 'contents.git/objects');
  for (const name of readdirSync(objects)) rmSync(join(objects, name), { recursive: true });
  expect(machine.json('recover', '--file', '.env')).toMatchObject({ patch: '', rows: [{ cause: 'no-old-content' }] });
});
