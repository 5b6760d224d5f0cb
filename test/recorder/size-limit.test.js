// What gives way when the store is full.
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prune } from '../../src/recorder/clean-up/prune.js';
import { RecorderPlaces } from '../../src/sources/recorder/places.js';
import { put } from '../support/session.js';
import { Machine } from './support.js';

const KB = 1024;

/** Bytes that do not compress. */
const noise = (seed, kilobytes) =>
  createHash('shake256', { outputLength: kilobytes * KB })
    .update(seed)
    .digest();
const pruneTo = (machine, kilobytes) => prune(new RecorderPlaces(machine.data), { maxBytes: kilobytes * KB });
const droppedBy = (machine, kilobytes) =>
  pruneTo(machine, kilobytes).dropped.map(({ kind, paths }) => [kind, ...paths]);

test('what is large, old or on disk goes first, and the only copy of a file lost this week last', () => {
  const [lost, small] = [noise('lost', 150), noise('small', 50)];
  const machine = new Machine({
    '.env': 'secret\n',
    'upload.jpg': lost,
    'logo.png': small,
    'video.mp4': noise('v', 300),
  });
  machine.prompt();
  machine.call('rm .env upload.jpg');
  machine.age(5);
  const other = machine.inProject('other', { 'dump.sql': noise('old', 120) });
  other.prompt();
  other.call('rm dump.sql');
  other.age(10);

  expect(droppedBy(machine, 700)).toEqual([]);
  expect(droppedBy(machine, 500)).toEqual([['large-on-disk', 'video.mp4']]);
  expect(droppedBy(machine, 250)).toEqual([['old', 'dump.sql']]);
  expect(droppedBy(machine, 180)).toEqual([['on-disk', 'logo.png']]);
  expect(machine.held('secret\n', lost, small)).toEqual(['secret\n', lost]);
  expect(droppedBy(machine, 1)).toEqual([['lost-lately', 'upload.jpg']]);
  expect(machine.held('secret\n', lost)).toEqual(['secret\n']);

  // A later clean-up with nothing to drop does not take the news away.
  machine.text('recorder', 'prune');
  const status = machine.text('recorder', 'status').replace(/\s+/g, ' ');
  expect(status).toMatch(/shop: 1 version \(150(?:\.\d)? KB\), lost in the last week.* of upload\.jpg/);
  expect(status).toMatch(/other: 1 version .* over a week, of dump\.sql/);
  machine.text('recorder', 'prune', '--days', '0');
  expect(machine.json('recorder', 'status').dropped).toEqual([]);
});

test('a file that went after the last snapshot is not taken to be on disk, or old', () => {
  const machine = new Machine({ 'gone.bin': noise('gone', 200), 'here.bin': noise('here', 90) });
  machine.prompt();
  machine.age(10);
  rmSync(join(machine.project, 'gone.bin'));
  expect(droppedBy(machine, 250)).toEqual([['on-disk', 'here.bin']]);
});

test('a file that every call rewrites keeps its first and last lost versions, and crowds out no other', () => {
  const versions = ['a', 'b', 'c', 'd', 'e'].map((seed) => noise(seed, 110));
  const machine = new Machine({ 'app.db': versions[0], 'a.txt': 'source\n' });
  machine.prompt();
  for (const version of versions.slice(1)) {
    put(join(machine.project, 'app.db'), version);
    machine.call('true');
  }
  pruneTo(machine, 250);
  expect(machine.held('source\n', ...versions)).toEqual(['source\n', versions[0], versions[3]]);
});

test('the other projects do not pay for one whose clean-up fails', () => {
  const machine = new Machine({ 'big.bin': noise('big', 300) });
  machine.prompt();
  put(machine.journalFile(), 'damaged\n');
  const other = machine.inProject('other', { 'a.bin': noise('a', 50) });
  other.prompt();
  expect(pruneTo(machine, 100)).toMatchObject({ dropped: [], failures: [{ folder: machine.project }] });
  expect([machine.held(noise('big', 300)).length, other.held(noise('a', 50)).length]).toEqual([1, 1]);
});
