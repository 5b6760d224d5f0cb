import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import type { PriceList } from '../../prices/index.js';
import { compareSides } from '../inflation/comparison.js';
import { sidesByBashFirst } from '../inflation/sides.js';
import { boughtIn } from './bought.js';
import { editTotals, type TurnSpan, withPromptsBy, workIn } from './daily-work.js';
import { dailyRows } from './days.js';
import { explainChange } from './factors.js';
import { withHourCacheAdvice, withToolSearchAdvice } from './fitted-advice.js';
import { limitsHit } from './limits.js';
import { type ComparedPeriods, describePeriod, during, earlierOf, lastMoment } from './periods.js';
import { rankSavings, type SavingSum, type SessionSaving, sumSaving } from './savings.js';
import { shiftsIn } from './shifts.js';
import {
  breakdown,
  byStarter,
  dearestSessions,
  periodSpend,
  type Spend,
  sessionCells,
  spendTotals,
  unpricedModels,
} from './spend.js';
import { titlesIn } from './titles.js';
import {
  isLowerBound,
  type MissingSubagents,
  missingDaysWarnings,
  outputWarnings,
  subagentWarnings,
} from './warnings.js';

export type CostReport = ReturnType<typeof costReport>;

const DEAREST_SESSIONS = 10;

function savingsIn(archive: Archive, period: Period): SavingSum[] {
  const rows = archive.query<SessionSaving & { name: string; turns: number }>('session-savings', during(period));
  return [...groupBy(rows, (row) => row.name)].map(([name, own]) => sumSaving(name, own));
}

export interface ReviewRequest {
  prices: PriceList;
  periods: ComparedPeriods;
  span: TurnSpan;
  zone: Zone;
  /** False for a page to send, which holds no title and no command. */
  withText: boolean;
}

export function costReport(archive: Archive, { prices, periods, span, zone, withText }: ReviewRequest) {
  const titleOf = titlesIn(archive, withText);
  const spendIn = (period: Period) => (period.start < period.end ? archive.query<Spend>('spend', during(period)) : []);
  const [current, previous] = [spendIn(periods.current), spendIn(periods.previous)];
  // The rest of the earlier period is not compared while this one is in progress, but the days still show it.
  const between = spendIn({ start: periods.previous.end, end: periods.current.start });
  const missingIn = (period: Period) =>
    archive.query<MissingSubagents>('missing-subagents', during(period))[0] as MissingSubagents;
  const missing = { current: missingIn(periods.current), previous: missingIn(periods.previous) };
  const totalsOf = (which: 'current' | 'previous', spend: Spend[]) => {
    const sums = spendTotals(spend);
    return {
      ...describePeriod(periods[which], zone),
      ...sums,
      is_lower_bound: isLowerBound(sums, missing[which]),
      ...editTotals(archive.query('session-edits', during(periods[which]))),
    };
  };
  const [totals, before] = [totalsOf('current', current), totalsOf('previous', previous)];
  const named = { in_progress: periods.inProgress, totals, previous: before };
  const explained = explainChange(periodSpend(current), periodSpend(previous), prices);
  const studied = explained.prompts_by;

  const both = { start: periods.previous.start, end: periods.current.end };
  // Shifts are sought in the whole history, so that every review finds the same ones.
  const work = workIn(archive, { since: null, until: null });
  const shifts = shiftsIn(archive, work, earlierOf(lastMoment(both), span.last_at));
  const rows = dailyRows([...previous, ...between, ...current], withPromptsBy(work, studied));
  const dayOf = (ts: string | null) => ts && zone.day(ts);
  const spanDays = { first_at: dayOf(span.first_at), last_at: dayOf(span.last_at) };
  const savings = rankSavings({
    current: savingsIn(archive, periods.current),
    previous: savingsIn(archive, periods.previous),
    cells: [...sessionCells(previous, 'previous', studied), ...sessionCells(current, 'current', studied)],
    bills: { current: totals.cost_usd, previous: before.cost_usd },
  });
  return {
    month: totals.month,
    timezone: zone.name,
    ...named,
    change_usd: (totals.cost_usd ?? 0) - (before.cost_usd ?? 0),
    ...explained,
    savings: savings.map((saving) => ({
      ...withToolSearchAdvice(withHourCacheAdvice(saving, current), archive, periods.current),
      top_sessions: saving.top_sessions.map((top) => ({ ...top, title: titleOf(top.session_id) })),
    })),
    warnings: [
      ...outputWarnings(named),
      ...missingDaysWarnings(rows, before.from, totals.to, spanDays),
      ...subagentWarnings(missing, named),
    ],
    missing_subagents: missing,
    limits: limitsHit(archive, periods.current, zone, titleOf),
    bought: {
      current: boughtIn(archive, periods.current, totals.cost_usd, withText),
      previous: boughtIn(archive, periods.previous, before.cost_usd, withText),
    },
    shifts: shifts.filter(({ day }) => day >= before.from),
    inflation: compareSides(sidesByBashFirst(archive, during(both))),
    by_repository: breakdown(current, previous, 'repository'),
    by_project: breakdown(current, previous, 'project'),
    by_model: breakdown(current, previous, 'model'),
    by_branch: breakdown(current, previous, 'project', 'repository', 'git_branch'),
    by_thread: breakdown(current, previous, 'thread'),
    by_started_by: byStarter(current, previous),
    dearest_sessions: dearestSessions(current, DEAREST_SESSIONS, titleOf),
    unpriced: unpricedModels([...previous, ...current]),
    prices: { date: prices.date, overridden: prices.overridden },
    rows,
  };
}
