// Days in the user's time zone, in SQL that needs no engine's own time zone functions.
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import { dayStart } from '../cost/periods.js';
import { sqlString } from './engine.js';

/** The day of `ts`, which must lie in the period. */
export function localDay(ts: string, { start, end }: Period, zone: Zone): string {
  const starts = [start];
  for (let next = dayStart(start, zone.name, 1); next < end; next = dayStart(next, zone.name, 1)) starts.push(next);
  // Halving keeps the comparisons for each row few.
  const choose = (some: string[]): string => {
    if (some.length === 1) return sqlString(zone.day(some[0] as string));
    const [earlier, later] = [some.slice(0, some.length >> 1), some.slice(some.length >> 1)];
    return `CASE WHEN ${ts} < ${sqlString(later[0] as string)} THEN ${choose(earlier)} ELSE ${choose(later)} END`;
  };
  return choose(starts);
}
