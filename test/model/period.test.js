import { expect, test } from 'vitest';
import { parsePeriod } from '../../src/model/time/period.js';
import { Zone } from '../../src/model/time/zone.js';

const parse = (text, zone = 'Europe/Berlin') => parsePeriod(text, '--since', zone, new Date('2026-10-26T10:30:20Z'));
const FIRST = ['2026-08-31T22:00', '2026-09-01T22:00'];

test.each([
  ['2026-09-01', FIRST],
  ['20260901', FIRST],
  ['2026/9/1', FIRST],
  [' 2026.09.01 ', FIRST],
  ['２０２６年９月１日', FIRST],
  ['2026-09', ['2026-08-31T22:00', '2026-09-30T22:00']],
  ['13/9/2026', ['2026-09-12T22:00', '2026-09-13T22:00']],
  ['Yesterday', ['2026-10-24T22:00', '2026-10-25T23:00']],
  ['7d', ['2026-10-19T09:30', '2026-10-19T09:30']],
  ['2 hours ago', ['2026-10-26T08:30', '2026-10-26T08:30']],
  ['2026-09-01 14:05', ['2026-09-01T12:05', '2026-09-01T12:05']],
  ['2026-09-01T14:05:00Z', ['2026-09-01T14:05', '2026-09-01T14:05']],
])('%s', (text, [start, end]) => {
  expect(parse(text)).toEqual({ start: `${start}:00.000Z`, end: `${end}:00.000Z` });
});

test.each([
  ['01/02/2026', 'Write 2026-01-02 or 2026-02-01'],
  ['3m', 'minutes or months'],
  ['260901', 'ambiguous'],
  ['9/1', 'ambiguous'],
  ['2026-02-30', 'no such date'],
  ['soon', 'not a date'],
])('%s is refused', (text, reason) => {
  expect(() => parse(text)).toThrow(reason);
});

test('clock times are right on the day when the clocks change', () => {
  const zone = new Zone('Europe/Berlin');
  expect(['00:30', '01:30', '22:30'].map((time) => zone.minute(`2026-10-25T${time}:00.000Z`))).toEqual([
    '2026-10-25 02:30',
    '2026-10-25 02:30',
    '2026-10-25 23:30',
  ]);
});
