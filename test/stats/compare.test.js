import { median, range } from 'd3-array';
import { expect, test } from 'vitest';
import { compare } from '../../src/stats/compare.ts';
import { studentQuantile } from '../../src/stats/student.ts';
import { confoundedSessions, pooledRatio } from './simulations.js';

/** One session for each of `rates`, of `count` prompts. */
const side = (stratum, treated, rates, count = 2) =>
  rates.map((rate, n) => ({ session: `${stratum}-${treated}-${n}`, stratum, treated, count, total: rate * count }));

test.each([1, 1.5, 2])('the interval covers a planted %dx that pooling overstates', (effect) => {
  const histories = range(40).map((seed) => confoundedSessions({ seed: seed + 100 * effect, effect }));
  const covered = histories.map(compare).filter(({ low, high }) => low <= effect && effect <= high);
  expect(covered.length).toBeGreaterThanOrEqual(34);
  expect(median(histories, pooledRatio)).toBeGreaterThan(1.6 * effect);
});

test('a stratum with one side changes nothing', () => {
  const matched = [...side('a', false, [3, 4, 5, 4, 4]), ...side('a', true, [7, 8, 9, 8, 8])];
  expect(compare(matched)).toMatchObject({ baseline: 4, treated: 8, ratio: 2 });
  expect(compare([...matched, ...side('b', true, [90, 90])])).toEqual(compare(matched));
});

test('the order of the rows does not move the interval', () => {
  const cells = confoundedSessions({ seed: 1, effect: 2 });
  expect(compare(cells.toReversed()).low).toBeCloseTo(compare(cells).low, 12);
});

test('more prompts in the same sessions do not narrow the interval', () => {
  const cells = (count) => [...side('a', false, [2, 4, 6, 3, 5], count), ...side('a', true, [4, 9, 14, 6, 7], count)];
  expect(compare(cells(200)).low).toBeCloseTo(compare(cells(2)).low, 9);
});

test('four sessions on a side, or a rate of zero, give no ratio', () => {
  const treated = side('a', true, [7, 8, 9, 8, 8]);
  expect(compare([...treated, ...side('a', false, [3, 4, 5, 4])])).toBeNull();
  expect(compare([...treated, ...side('a', false, [0, 0, 0, 0, 0])])).toBeNull();
  expect(compare([])).toBeNull();
});

test.each([
  [2, 4.303],
  [4, 2.776],
  [30, 2.042],
])("Student's t at %d degrees of freedom is near its table value", (df, exact) => {
  expect(Math.abs(studentQuantile(1.96, df) / exact - 1)).toBeLessThan(0.01);
});
