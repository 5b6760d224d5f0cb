// The review day by day, and the stretches for which there is no data.
import { pairs, sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import { type Activity, dollarsOf, editsOf, ratesOf, type TurnSpan } from '../inflation/activity.js';
import type { Spend } from './spend.js';

export type DayRow = ReturnType<typeof dailyRows>[number];

const DAY_MS = 86_400_000;
/** Shorter silences are taken for weekends and days off. */
const LONGEST_BREAK = { atEnd: 3, inside: 7 };

const plusDays = (day: string, days: number) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** One row for each day with a turn. `spend` is oldest first. */
export function dailyRows(spend: Spend[], activity: Activity) {
  const [prompts, edits] = [groupBy(activity.prompts, ({ day }) => day), groupBy(activity.edits, ({ day }) => day)];
  return [...groupBy(spend, ({ day }) => day)].map(([day, own]) => {
    const today = { prompts: prompts.get(day) ?? [], edits: edits.get(day) ?? [] };
    return {
      day,
      cost_usd: dollarsOf(own),
      turns: sum(own, (row) => row.turns),
      prompts: today.prompts.length,
      edits: sum(today.edits, editsOf),
      ...ratesOf(today),
    };
  });
}

/** `span` holds days, and tells a history that starts or ends within the review from one that is only idle. */
export function coverageWarnings(rows: DayRow[], from: string, to: string, span: TurnSpan): string[] {
  const { first_at: first, last_at: last } = span;
  if (first === null || last === null) return [];
  const warnings: string[] = [];
  const [startsLate, endsEarly] = [first > from, daysBetween(last, to) > LONGEST_BREAK.atEnd];
  if (startsLate) warnings.push(`The data starts on ${first}, so it may not cover both periods.`);
  if (endsEarly) warnings.push(`The data ends on ${last}, so it may not cover both periods.`);
  const days = rows.map(({ day }) => day);
  const edges = [...(startsLate ? [] : [plusDays(from, -1)]), ...days, ...(endsEarly ? [] : [plusDays(to, 1)])];
  const gaps = pairs(edges)
    .filter(([before, after]) => daysBetween(before, after) - 1 > LONGEST_BREAK.inside)
    .map(([before, after]) => `from ${plusDays(before, 1)} to ${plusDays(after, -1)}`);
  if (gaps.length > 0) warnings.push(`There are no turns ${gaps.join(', nor ')}: time off, or missing data.`);
  return warnings;
}
