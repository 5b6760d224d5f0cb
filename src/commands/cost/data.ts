import type { Archive } from '../../archive/queries.js';
import type { Period } from '../../model/time/period.js';
import type { PriceList } from '../../prices/index.js';
import { turnSpan } from '../inflation/activity.js';
import { compareSides } from '../inflation/comparison.js';
import { sidesByBashFirst } from '../inflation/sides.js';
import { coverageWarnings, dailyRows } from './days.js';
import { factorsOf } from './factors.js';
import { lastMoment, monthsAround } from './months.js';
import { shiftsUpTo } from './shifts.js';
import { breakdown, dearestSessions, type Spend, totalsOf, unpricedModels } from './spend.js';

export type CostReport = ReturnType<typeof costReport>;

export interface Review {
  /** Any time in the month; by default that of the last turn. */
  month?: string;
  zone: string;
  now: Date;
}

const DEAREST_SESSIONS = 10;

const during = ({ start, end }: Period) => ({ since: start, until: end });
const earlier = (a: string, b: string | null) => (b !== null && b < a ? b : a);

export function costReport(archive: Archive, prices: PriceList, { month, zone, now }: Review) {
  const span = turnSpan(archive);
  const months = monthsAround(month ?? earlier(now.toISOString(), span.last_at), zone, now);
  const spendIn = (period: Period) => (period.start < period.end ? archive.query<Spend>('spend', during(period)) : []);
  const [current, previous] = [spendIn(months.current), spendIn(months.previous)];
  // The rest of last month is not compared while this one is in progress, but the days still show it.
  const between = spendIn({ start: months.previous.end, end: months.current.start });
  const summary = (period: Period, rows: Spend[]) => {
    const from = archive.localDay(period.start);
    return { month: from.slice(0, 7), from, to: archive.localDay(lastMoment(period)), ...totalsOf(rows) };
  };
  const [totals, before] = [summary(months.current, current), summary(months.previous, previous)];

  const last = earlier(lastMoment(months.current), span.last_at);
  const { shifts, activity } = shiftsUpTo(archive, last, months.current.end);
  const prompts = activity.prompts.filter(({ day }) => day >= before.from);
  const bothMonths = during({ start: months.previous.start, end: months.current.end });
  const rows = dailyRows([...previous, ...between, ...current], activity);
  const dayOf = (ts: string | null) => ts && archive.localDay(ts);
  const spanDays = { first_at: dayOf(span.first_at), last_at: dayOf(span.last_at) };
  return {
    month: totals.month,
    in_progress: months.inProgress,
    timezone: zone,
    totals,
    previous: before,
    change_usd: (totals.cost_usd ?? 0) - (before.cost_usd ?? 0),
    factors: factorsOf(current, previous),
    warnings: coverageWarnings(rows, before.from, totals.to, spanDays),
    shifts: shifts.filter(({ day }) => day >= before.from),
    inflation: compareSides(prompts, sidesByBashFirst(archive, prompts, bothMonths)),
    by_project: breakdown(current, previous, 'project'),
    by_model: breakdown(current, previous, 'model'),
    by_branch: breakdown(current, previous, 'project', 'git_branch'),
    by_thread: breakdown(current, previous, 'thread'),
    dearest_sessions: dearestSessions(current, DEAREST_SESSIONS),
    unpriced: unpricedModels([...previous, ...current]),
    prices: { date: prices.date, overridden: prices.overridden },
    rows,
  };
}
