import { expect, test } from 'vitest';
import { at, call, held, historyOf, sawAll, written } from './statements.js';

const authorsOf = (history, name) =>
  history.changesTo(`/p/${name}`).map(({ by, certainty }) => `${by?.id ?? 'nobody'} ${certainty}`);

test('a claim and a sighting of it are one change, which rests on both', () => {
  const [change, ...others] = historyOf(call('sed', 10, ['a']), written('a', 11)).changesTo('/p/a');
  expect(others).toEqual([]);
  expect(change.because.map(({ source }) => source).sort()).toEqual(['disk', 'transcript']);
});

test('a write goes to the call that names the file, before one whose files are unknown', () => {
  const history = historyOf(call('script', 10, [null]), call('sed', 10, ['a']), written('a', 11), written('b', 11));
  expect(authorsOf(history, 'a')).toEqual(['sed inferred']);
  expect(authorsOf(history, 'b')).toEqual(['script inferred']);
});

test('a write while nothing ran has no author', () => {
  expect(authorsOf(historyOf(call('script', 10, [null]), written('a', 20)), 'a')).toEqual(['nobody inferred']);
});

test('two sources that see a write by nobody at the same time see one change', () => {
  const notice = written('a', 10, { source: 'transcript', during: { from: at(10), to: at(30) } });
  expect(authorsOf(historyOf(notice, written('a', 20)), 'a')).toEqual(['nobody observed']);
  expect(authorsOf(historyOf(notice, written('a', 40)), 'a')).toHaveLength(2);
});

test('two scripts that ran at once are rivals, and a call that was trusted to write nothing is in doubt', () => {
  const [shared] = historyOf(call('one', 10, [null]), call('two', 10, [null]), written('a', 11)).changesTo('/p/a');
  expect([shared.by, ...shared.rivals].map(({ id }) => id).sort()).toEqual(['one', 'two']);
  const [trusted] = historyOf(call('tests', 10, []), written('a', 11)).changesTo('/p/a');
  expect(trusted).toMatchObject({ by: { id: 'tests' }, isAuthorInDoubt: true });
});

test('only a source that saw everything rules a claim out, and only where it looked', () => {
  const claims = call('sed', 10, ['a', 'b']);
  expect(authorsOf(historyOf(claims, written('other', 11)), 'a')).toEqual(['sed inferred']);
  expect(authorsOf(historyOf(claims, sawAll(11, 30)), 'a')).toEqual(['sed inferred']);
  const history = historyOf(
    claims,
    sawAll(0, 30, (path) => path === '/p/a'),
  );
  expect([authorsOf(history, 'a'), authorsOf(history, 'b')]).toEqual([[], ['sed inferred']]);
});

test('two records that differ show a change that nothing else tells of', () => {
  expect(authorsOf(historyOf(held('a', 5, 'x'), held('a', 20, 'x')), 'a')).toEqual([]);
  expect(authorsOf(historyOf(held('a', 5, 'x'), held('a', 20, 'y')), 'a')).toEqual(['nobody possible']);
});

test('states are linked through a copy, so a file that is copied back has not changed', () => {
  const copy = (id, time, from, name) => call(id, time, [{ name, from: `/p/${from}`, kind: 'file-op', method: 'cp' }]);
  const history = historyOf(copy('save', 10, 'a', 'a.bak'), call('sed', 20, ['a']), copy('back', 30, 'a.bak', 'a'));
  const isAsItWas = (time) => history.isSame(history.stateAt('/p/a', at(0)), history.stateAt('/p/a', at(time)));
  expect([isAsItWas(25), isAsItWas(40)]).toEqual([undefined, true]);
  expect(history.lasting(history.changesTo('/p/a'))).toEqual([]);
});
