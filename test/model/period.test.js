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
  ['2026', ['2025-12-31T23:00', '2026-12-31T23:00']],
  ['2026-Q3', ['2026-06-30T22:00', '2026-09-30T22:00']],
  ['2026年9月', ['2026-08-31T22:00', '2026-09-30T22:00']],
  ['9.13.2026', ['2026-09-12T22:00', '2026-09-13T22:00']],
  ['1970-01-01T00:00Z', ['1970-01-01T00:00', '1970-01-01T00:00']],
  ['2026-09-01T14:05:59.999+09:00', ['2026-09-01T05:05', '2026-09-01T05:05']],
  ['2026-09-01T14:05:30', ['2026-09-01T12:05', '2026-09-01T12:05']],
  ['2026-09-01 14:05', ['2026-09-01T12:05', '2026-09-01T12:05']],
  ['2026-09-01T14:05:00Z', ['2026-09-01T14:05', '2026-09-01T14:05']],
])('%s', (text, [start, end]) => {
  expect(parse(text)).toEqual({ start: `${start}:00.000Z`, end: `${end}:00.000Z` });
});

test.each([
  ['01/02/2026', 'Write 2026-01-02 or 2026-02-01'],
  ['3m', 'minutes or months'],
  ['260901', 'ambiguous'],
  ['0901', 'ambiguous'],
  ['9/1', 'ambiguous'],
  ['2026-02-30', 'no such date'],
  ['2026-02-30T00:00Z', 'no such date'],
  ['2026-02-28T25:00+01:00', 'no such date'],
  ['2026-13', 'no such date'],
  ['2026-Q5', 'no such date'],
  ['31/31/2026', 'no such date'],
  ['2 hays', 'not a date'],
  ['3 dours', 'not a date'],
  ['soon', 'not a date'],
])('%s is refused', (text, reason) => {
  expect(() => parse(text)).toThrow(reason);
});

test('the last day that can be written still ends after every record', () => {
  expect(parse('9999-12-31', 'UTC').end > '2026-10-26').toBe(true);
});

test('clock times are right on the day when the clocks change', () => {
  const zone = new Zone('Europe/Berlin');
  expect(['00:30', '01:30', '22:30'].map((time) => zone.minute(`2026-10-25T${time}:00.000Z`))).toEqual([
    '2026-10-25 02:30',
    '2026-10-25 02:30',
    '2026-10-25 23:30',
  ]);
});
