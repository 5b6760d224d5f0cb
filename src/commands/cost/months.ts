// The two periods that a review compares.
import { TZDate } from '@date-fns/tz';
import { addMonths } from 'date-fns/addMonths';
import { startOfMonth } from 'date-fns/startOfMonth';
import type { Period } from '../../model/time/period.js';

export interface Months {
  current: Period;
  previous: Period;
  /** The month is not over, so both periods stop at the same day and time. */
  inProgress: boolean;
}

const iso = (time: Date | number) => new Date(+time).toISOString();

/** `within` is any time in the month under review. */
export function monthsAround(within: string, zone: string, now: Date): Months {
  const start = startOfMonth(new TZDate(within, zone));
  const end = addMonths(start, 1);
  const inProgress = start < now && now < end;
  const here = new TZDate(now, zone);
  const monthAgo = addMonths(here, -1);
  // The 31st has no match in a shorter month, which is then taken whole.
  const previousEnd = inProgress && monthAgo.getDate() === here.getDate() ? monthAgo : start;
  return {
    current: { start: iso(start), end: iso(inProgress ? now : end) },
    previous: { start: iso(addMonths(start, -1)), end: iso(previousEnd) },
    inProgress,
  };
}

/** `end` itself is outside the period. */
export const lastMoment = ({ end }: Period): string => iso(Date.parse(end) - 1);
