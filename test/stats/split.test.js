import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundToTotal, shareOut, splitChange } from '../../src/stats/split.ts';

const level = fc.oneof({ arbitrary: fc.double({ min: 0.01, max: 30, noNaN: true }), weight: 9 }, fc.constant(0));
const factors = fc.array(fc.record({ before: level, after: level }), { minLength: 1, maxLength: 4 });
const product = (list, key) => list.reduce((total, factor) => total * factor[key], 1);

test('the parts add up to the change', () => {
  const addsUp = (list) => {
    expect(sum(splitChange(list))).toBeCloseTo(product(list, 'after') - product(list, 'before'), 6);
  };
  fc.assert(fc.property(factors, addsUp), { seed: 1 });
});

test('a factor that stood still gets nothing, and equal moves get equal parts', () => {
  const [first, still, second] = splitChange([
    { before: 1, after: 2 },
    { before: 5, after: 5 },
    { before: 10, after: 20 },
  ]);
  expect(still).toBe(0);
  expect(first).toBeCloseTo(75);
  expect(second).toBeCloseTo(75);
});

test('moves that cancel out are still shown', () => {
  const [up, down] = splitChange([
    { before: 1, after: 2 },
    { before: 100, after: 50 },
  ]);
  expect(up).toBeCloseTo(100 * Math.LN2);
  expect(down).toBeCloseTo(-up);
});

test('rounded parts add up to the rounded total and stay within one of the truth', () => {
  const parts = fc.array(fc.double({ min: -1e4, max: 1e4, noNaN: true }), { minLength: 1, maxLength: 5 });
  const keepsTotal = (exact) => {
    const rounded = roundToTotal(exact, Math.round(sum(exact)));
    expect(Math.abs(sum(rounded) - Math.round(sum(exact)))).toBe(0);
    for (const [index, part] of rounded.entries()) expect(Math.abs(part - exact[index])).toBeLessThanOrEqual(1);
  };
  fc.assert(fc.property(parts, keepsTotal), { seed: 1 });
});

test("Shapley's split halves what two causes do only together, and gives an idle one nothing", () => {
  const value = (moved) => (moved.includes('a') ? 10 : 0) + (moved.includes('a') && moved.includes('b') ? 6 : 0);
  const { a, b, idle } = shareOut(['a', 'b', 'idle'], value);
  expect([a, b, idle]).toEqual([expect.closeTo(13), expect.closeTo(3), 0]);
});
