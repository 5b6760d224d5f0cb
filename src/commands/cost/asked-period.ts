// From the options that name a period to the two periods that a review compares.

import { UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import type { TurnSpan } from './daily-work.js';
import { comparedPeriods, dayStart, earlierOf, lastMoment, monthsAround } from './periods.js';

/** What the user asked for: any time in a month, or one or both ends of a period. By default the last turn's month. */
export interface Asked {
  month?: string;
  since?: string;
  until?: string;
}

export async function askedPeriod(context: Context): Promise<Asked> {
  const { month, quarter } = context.options;
  if (typeof quarter === 'string' && !/q/i.test(quarter)) {
    throw new UsageError(`--quarter "${quarter}": not a quarter. Write it as 2026-Q4.`);
  }
  if (typeof month === 'string' && /q|^\d{4}$/i.test(month)) {
    throw new UsageError(`--month "${month}": not a month. For a longer period use --quarter, or --since and --until.`);
  }
  const whole = await context.period('quarter');
  return {
    month: (await context.period('month'))?.start,
    since: (whole ?? (await context.period('since')))?.start,
    until: (whole ?? (await context.period('until')))?.end,
  };
}

export function periodsToReview({ month, since, until }: Asked, span: TurnSpan, zone: string, now: Date) {
  const time = now.toISOString();
  if (!since && !until) return monthsAround(month ?? earlierOf(time, span.last_at), zone, now);
  // An open end is the end of today, and an open start is the day of the first turn.
  const end = until ?? dayStart(since && since > time ? since : time, zone, 1);
  const start = since ?? dayStart(earlierOf(lastMoment({ start: end, end }), span.first_at), zone);
  return comparedPeriods({ start, end }, zone, now);
}
