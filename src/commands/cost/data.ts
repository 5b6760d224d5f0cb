import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import type { PriceList } from '../../prices/index.js';
import { compareSides } from '../inflation/comparison.js';
import { sidesByBashFirst } from '../inflation/sides.js';
import type { TurnSpan } from './daily-work.js';
import { dailyRows } from './days.js';
import { explainChange } from './factors.js';
import { type ComparedPeriods, describePeriod, during, earlierOf, lastMoment } from './periods.js';
import { rankSavings, type SavingSum, type SessionSaving, sumSaving } from './savings.js';
import { shiftsAround } from './shifts.js';
import {
  breakdown,
  dearestSessions,
  periodSpend,
  type Spend,
  sessionCells,
  spendTotals,
  unpricedModels,
} from './spend.js';
import { type MissingSubagents, missingDaysWarnings, subagentWarnings } from './warnings.js';

export type CostReport = ReturnType<typeof costReport>;

const DEAREST_SESSIONS = 10;

function savingsIn(archive: Archive, period: Period): SavingSum[] {
  const rows = archive.query<SessionSaving & { name: string; turns: number }>('session-savings', during(period));
  return [...groupBy(rows, (row) => row.name)].map(([name, own]) => sumSaving(name, own));
}

export function costReport(archive: Archive, prices: PriceList, periods: ComparedPeriods, span: TurnSpan, zone: Zone) {
  const spendIn = (period: Period) => (period.start < period.end ? archive.query<Spend>('spend', during(period)) : []);
  const [current, previous] = [spendIn(periods.current), spendIn(periods.previous)];
  // The rest of the earlier period is not compared while this one is in progress, but the days still show it.
  const between = spendIn({ start: periods.previous.end, end: periods.current.start });
  const totals = { ...describePeriod(periods.current, zone), ...spendTotals(current) };
  const before = { ...describePeriod(periods.previous, zone), ...spendTotals(previous) };

  const both = { start: periods.previous.start, end: periods.current.end };
  const { shifts, work } = shiftsAround(archive, both.start, earlierOf(lastMoment(both), span.last_at));
  const rows = dailyRows([...previous, ...between, ...current], work);
  const dayOf = (ts: string | null) => ts && zone.day(ts);
  const spanDays = { first_at: dayOf(span.first_at), last_at: dayOf(span.last_at) };
  const missingIn = (period: Period) =>
    archive.query<MissingSubagents>('missing-subagents', during(period))[0] as MissingSubagents;
  const missing = { current: missingIn(periods.current), previous: missingIn(periods.previous) };
  const named = { in_progress: periods.inProgress, totals, previous: before };
  return {
    month: totals.month,
    timezone: zone.name,
    ...named,
    change_usd: (totals.cost_usd ?? 0) - (before.cost_usd ?? 0),
    ...explainChange(periodSpend(current), periodSpend(previous), prices),
    savings: rankSavings({
      current: savingsIn(archive, periods.current),
      previous: savingsIn(archive, periods.previous),
      cells: [...sessionCells(previous, 'previous'), ...sessionCells(current, 'current')],
    }),
    warnings: [...missingDaysWarnings(rows, before.from, totals.to, spanDays), ...subagentWarnings(missing, named)],
    missing_subagents: missing,
    shifts: shifts.filter(({ day }) => day >= before.from),
    inflation: compareSides(sidesByBashFirst(archive, during(both))),
    by_repository: breakdown(current, previous, 'repository'),
    by_project: breakdown(current, previous, 'project'),
    by_model: breakdown(current, previous, 'model'),
    by_branch: breakdown(current, previous, 'project', 'repository', 'git_branch'),
    by_thread: breakdown(current, previous, 'thread'),
    dearest_sessions: dearestSessions(current, DEAREST_SESSIONS),
    unpriced: unpricedModels([...previous, ...current]),
    prices: { date: prices.date, overridden: prices.overridden },
    rows,
  };
}
