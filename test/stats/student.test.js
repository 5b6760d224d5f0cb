import { expect, test } from 'vitest';
import { studentQuantile } from '../../src/stats/student.ts';

test.each([
  [1.959964, 1, 12.706],
  [1.959964, 2, 4.303],
  [1.959964, 30, 2.042],
  [3.6, 2, 56.045],
  [3.6, 1e6, 3.6],
])('z = %d with %d degrees of freedom is t = %d', (z, degrees, t) => {
  expect(studentQuantile(z, degrees)).toBeCloseTo(t, 3);
});
