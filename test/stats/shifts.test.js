import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { BASH_SHARE, findShifts, LOG_TURNS } from '../../src/stats/shifts.ts';
import { dailyHistory, dayName } from './simulations.js';

const shiftDays = (samples, measure = LOG_TURNS) => findShifts(samples, measure).map(({ after }) => after[0]);

/** Four sessions a day with a little fixed noise; `shape` gives what differs for a day and session. */
const history = (days, shape) =>
  range(days).flatMap((day) =>
    range(4).map((n) => {
      const sample = { day: dayName(day), project: 'a', count: 5, mean: 0, ...shape(day, n) };
      return { ...sample, mean: sample.mean + ((day * 7 + n * 3) % 5) / 100 };
    }),
  );

test('a doubling at 20 prompts a day is flagged within three days', () => {
  const turnsOn = (day) => (day < 30 ? 1 : 2);
  const flagged = range(20).filter((seed) => shiftDays(dailyHistory({ seed, days: 33, turnsOn }).turns).length > 0);
  expect(flagged.length).toBeGreaterThanOrEqual(18);
});

test('flat months stay silent', () => {
  const months = range(20).map((seed) => dailyHistory({ seed, days: 30 }));
  const noisy = months.filter(({ turns, edits }) => [...shiftDays(turns), ...shiftDays(edits, BASH_SHARE)].length > 0);
  expect(noisy.length).toBeLessThanOrEqual(1);
});

test('an episode that was put right gives its first day and the day after its last', () => {
  const samples = history(70, (day) => ({ mean: day >= 30 && day < 41 ? Math.LN2 : 0 }));
  expect(shiftDays(samples)).toEqual([dayName(30), dayName(41)]);
});

test('a history with no noise at all shifts only where it steps', () => {
  const samples = range(40).map((day) => ({ day: dayName(day), project: 'a', count: 20, mean: day < 25 ? 1.1 : 1.8 }));
  expect(shiftDays(samples)).toEqual([dayName(25)]);
});

test('sessions that each have a folder of their own are still compared', () => {
  expect(shiftDays(history(40, (day, n) => ({ project: `${day}-${n}`, mean: day < 30 ? 0 : 1 })))).toEqual([
    dayName(30),
  ]);
});

test.each([
  ['work moving to a dearer project', (day, n) => (n < (day < 30 ? 1 : 3) ? { project: 'b', mean: 2 } : {})],
  ['one wild session', (day, n) => (day === 38 && n === 0 ? { mean: 5 } : {})],
  ['one wild day', (day) => (day === 39 ? { mean: 1 } : {})],
  ['two wild days long past', (day) => (day === 20 || day === 21 ? { mean: 1 } : {})],
  ['a sure but small step', (day) => ({ mean: day < 30 ? 0 : 0.1 })],
  ['a step in a handful of prompts', (day) => (day < 38 ? {} : { mean: 1, count: 1 })],
])('%s is no shift', (_, shape) => expect(shiftDays(history(40, shape))).toEqual([]));
