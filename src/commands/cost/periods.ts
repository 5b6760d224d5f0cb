// The two periods that a review compares.
import { TZDate } from '@date-fns/tz';
import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { differenceInCalendarMonths } from 'date-fns/differenceInCalendarMonths';
import { startOfMonth } from 'date-fns/startOfMonth';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';

export type Unit = 'month' | 'quarter' | 'year' | 'days';

export interface ReviewPeriod extends Period {
  /** What it is as a whole, even if it is cut short. */
  unit: Unit;
}

export interface ComparedPeriods {
  current: ReviewPeriod;
  previous: ReviewPeriod;
  /** The period is not over, so both stop equally far in. */
  inProgress: boolean;
}

const iso = (time: Date | number) => new Date(+time).toISOString();

/** Gives the time one period earlier. Months and days differ in length, so whole ones are counted as such. */
function stepBack(start: TZDate, end: TZDate): { unit: Unit; earlier(time: TZDate): Date } {
  const months = differenceInCalendarMonths(end, start);
  if (+start === +startOfMonth(start) && +end === +startOfMonth(end) && months > 0) {
    const earlier = (time: TZDate) => addMonths(time, -months);
    if (months === 1) return { unit: 'month', earlier };
    if (months === 3 && start.getMonth() % 3 === 0) return { unit: 'quarter', earlier };
    return { unit: months === 12 && start.getMonth() === 0 ? 'year' : 'days', earlier };
  }
  const days = differenceInCalendarDays(end, start);
  if (+addDays(start, days) === +end) return { unit: 'days', earlier: (time) => addDays(time, -days) };
  return { unit: 'days', earlier: (time) => new Date(+time - (+end - +start)) };
}

/** `period`, and the one of the same length that ends where it starts. */
export function comparedPeriods(period: Period, zone: string, now: Date): ComparedPeriods {
  const [start, end, here] = [new TZDate(period.start, zone), new TZDate(period.end, zone), new TZDate(now, zone)];
  const { unit, earlier } = stepBack(start, end);
  const inProgress = start < now && now < end;
  // The 31st has no match in a shorter month, which is then taken whole.
  const hasMatch = unit !== 'month' || earlier(here).getDate() === here.getDate();
  return {
    current: { unit, start: iso(start), end: iso(inProgress ? now : end) },
    previous: { unit, start: iso(earlier(start)), end: iso(inProgress && hasMatch ? earlier(here) : start) },
    inProgress,
  };
}

/** `within` is any time in the month under review. */
export function monthsAround(within: string, zone: string, now: Date): ComparedPeriods {
  const start = startOfMonth(new TZDate(within, zone));
  return comparedPeriods({ start: iso(start), end: iso(addMonths(start, 1)) }, zone, now);
}

/** The start of the day that holds `time`, or of a later one. */
export function dayStart(time: string, zone: string, daysLater = 0): string {
  const local = new TZDate(time, zone);
  return iso(new TZDate(local.getFullYear(), local.getMonth(), local.getDate() + daysLater, zone));
}

export const earlierOf = (time: string, other: string | null): string =>
  other !== null && other < time ? other : time;

/** `end` itself is outside the period. */
export const lastMoment = ({ end }: Period): string => iso(Date.parse(end) - 1);

export interface PeriodDays {
  unit: Unit;
  /** The month in which it starts. */
  month: string;
  /** Its first and last day. */
  from: string;
  to: string;
}

export function describePeriod(period: ReviewPeriod, zone: Zone): PeriodDays {
  const from = zone.day(period.start);
  return { unit: period.unit, month: from.slice(0, 7), from, to: zone.day(lastMoment(period)) };
}

/** As the parameters of a named query. */
export const during = ({ start, end }: Period) => ({ since: start, until: end });

/** As the `limit` of a named query. */
export const NO_LIMIT = -1;
