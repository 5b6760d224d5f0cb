import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreNow } from '../../src/rewinds/restore.ts';
import { judge } from '../../src/rewinds/verdict.ts';
import { at, backupsAt, call, held, historyOf, sawAll, written } from './statements.js';

function preview(backups, ...testimonies) {
  const restore = restoreNow('own', { promptId: 'first', ts: at(1) }, backupsAt(backups));
  const { verdict, files } = judge(historyOf(...testimonies), restore);
  return [verdict, ...files.map(({ path, outcome, reason }) => `${path} ${outcome} ${reason}`)];
}

test('a change is restored if the backup is older, and left if there is none or it is newer', () => {
  const sed = call('sed', 10, ['a']);
  expect(preview({ a: 1 }, sed)).toEqual(['safe', '/p/a restored null']);
  expect(preview({}, sed)).toEqual(['unsafe', '/p/a left-behind bash']);
  expect(preview({ a: 15 }, sed, call('edit', 20, ['a'], { actor: 'edit-tool' }))).toEqual([
    'unsafe',
    '/p/a partly-restored before-backup',
  ]);
});

test("someone else's work counts only where the restore wipes it out", () => {
  const theirs = call('theirs', 10, ['a'], { session: 'other' });
  expect(preview({}, theirs)).toEqual(['safe']);
  expect(preview({ a: 1 }, theirs)).toEqual(['unsafe', '/p/a overwritten other-session']);
  expect(preview({ a: 1 }, written('a', 10))).toEqual(['unsafe', '/p/a overwritten changed-outside']);
});

test('a script leaves a doubt, unless a source saw everything', () => {
  const script = call('script', 10, [null]);
  expect(preview({}, script)).toEqual(['uncertain', 'null maybe-left-behind possible-change']);
  expect(preview({}, script, sawAll(0, 30))).toEqual(['safe']);
});

test('one more source never turns unsafe into safe, unless it saw everything', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const time = fc.integer({ min: 2, max: 40 });
  const actor = fc.constantFrom({}, { actor: 'edit-tool' }, { session: 'other' });
  const calls = fc
    .array(fc.tuple(time, fc.option(name), actor), { minLength: 1, maxLength: 5 })
    .map((all) => all.map(([start, file, more], index) => call(`call ${index}`, start, [file], more)));
  // Two records with equal bytes do see all that matters of a file, so each of these has bytes of its own.
  const sighting = fc.oneof(
    fc.tuple(name, time).map(([file, when]) => written(file, when)),
    fc.tuple(name, time).map(([file, when]) => held(file, when, `${when}`)),
  );
  let unsafe = 0;
  fc.assert(
    fc.property(fc.dictionary(name, time), calls, fc.array(sighting, { maxLength: 3 }), (backups, known, more) => {
      if (preview(backups, ...known)[0] !== 'unsafe') return;
      unsafe++;
      expect(preview(backups, ...known, ...more)[0]).not.toBe('safe');
    }),
    { seed: 20, numRuns: 3000 },
  );
  expect(unsafe).toBeGreaterThan(1000);
});
