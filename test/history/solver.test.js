// The worked example at the top of the solver, and its neighbours.
import { expect, test } from 'vitest';
import { exactly, suggesting } from '../../src/contents/records/clues.ts';
import { look } from '../../src/contents/solver/events.ts';
import { Solver } from '../../src/contents/solver/solver.ts';
import { version } from '../../src/contents/text/version.ts';
import { holding, textOf } from '../../src/model/content.ts';
import { at } from './statements.js';

const REST = '1\n2\n3\n4\n5\n';

/** What the file held before `sed -i s/80/443/`, with the doubts that remain. */
function beforeSed({ inGit, onDisk }) {
  const forward = (content) => [version(holding(textOf(content).replace('80', '443')), 'command', 'replayed')];
  const sed = { type: 'step', start: at(10), at: at(11), before: [], after: [], isSure: true, sort: 'edit', forward };
  const git = suggesting(() => [version(holding(inGit), 'git', 'uncommitted')]);
  const events = [look(at(0), git), sed, look(at(20), exactly(holding(onDisk), 'disk'))];
  const found = new Solver({ events, doubtBetween: () => null, otherVersions: () => [] }).before(sed);
  return found && [textOf(found.content), ...found.doubts];
}

test("a replay that gives today's file ends the doubt about git's version", () => {
  expect(beforeSed({ inGit: 'port=80\n', onDisk: 'port=443\n' })).toEqual(['port=80\n', 'worked-out']);
});

test('a line that the replay does not explain is kept', () => {
  expect(beforeSed({ inGit: `port=80\n${REST}`, onDisk: `port=443\n${REST}mine\n` })).toEqual([
    `port=80\n${REST}mine\n`,
    'worked-out',
  ]);
});

test('a version that the later record contradicts is dropped', () => {
  expect(beforeSed({ inGit: 'port=80\n', onDisk: 'host=example\n' })).toBeNull();
});
