// `cost --by`: the period's bill, shared out with nothing left over.
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import { centsBetween } from '../../output/amounts.js';
import { roundToTotal } from '../../stats/split.js';
import { quotient, type Sums, totalsOf } from '../../stats/sums.js';
import type { Grouping } from './command.js';
import type { CostReport, ReviewRequest } from './data.js';
import { during } from './periods.js';
import { againstPrevious, dearestFirst } from './spend.js';
import { type TitleOf, titlesIn } from './titles.js';
import { type OnMachine, type TurnCost, type WindowAt, windowFinder } from './windows.js';

export type Chargeback = ReturnType<typeof chargeback>;

/** Stretches of time are listed in order, and have no counterpart in the period before. */
export const isOfTime = (by: Grouping): boolean => by === 'day' || by === 'window';

/** Each is named by its start, and by its machine too if there are several. */
export function groupedByWindow(turns: (Sums & OnMachine)[], windowAt: WindowAt, zone: Zone): Map<string, Sums[]> {
  const severalMachines = new Set(turns.map(({ machine }) => machine)).size > 1;
  return groupBy(turns, (turn) => {
    const start = zone.minute((windowAt(turn) as Period).start);
    return severalMachines ? `${start} ${turn.machine}` : start;
  });
}

/** The review, with a row for each group in place of those for each day. */
export function chargeback(archive: Archive, review: CostReport, request: ReviewRequest, by: Grouping) {
  const { periods, zone, withText } = request;
  const groupsIn = (period: Period): Map<string, Sums[]> => {
    if (by === 'window')
      return groupedByWindow(
        archive.query<TurnCost>('turn-costs', during(period)),
        windowFinder(archive, period.end),
        zone,
      );
    const query = by === 'tool' ? 'chargeback-by-tool' : 'chargeback';
    return groupBy(archive.query<Sums & { group: string }>(query, { ...during(period), by }), (row) => row.group);
  };
  const now = groupsIn(periods.current);
  const then = isOfTime(by) ? new Map<string, Sums[]>() : groupsIn(periods.previous);
  return { ...review, by, rows: shareOut({ now, then }, review.totals.cost_usd ?? 0, by, titlesIn(archive, withText)) };
}

export function shareOut(
  { now, then }: Record<'now' | 'then', Map<string, Sums[]>>,
  bill: number,
  by: Grouping,
  titleOf: TitleOf,
) {
  // That a session ended last month is no news, whereas a project that did is.
  const groups = new Set([...now.keys(), ...(by === 'session' ? [] : then.keys())]);
  const rows = [...groups]
    .map((group) => {
      const own = now.get(group) ?? [];
      const { prompts: _, ...totals } = totalsOf(own, 0);
      const share = quotient(totals.cost_usd ?? 0, bill);
      const title = by === 'session' ? { title: titleOf(group) } : {};
      return { group, ...title, ...againstPrevious(own, then.get(group) ?? []), share, ...totals };
    })
    .sort(isOfTime(by) ? (a, b) => compareText(a.group, b.group) : dearestFirst);
  const cents = roundToTotal(
    rows.map((row) => (row.cost_usd ?? 0) * 100),
    centsBetween(0, bill),
  );
  return rows.map((row, index) => ({
    ...row,
    /** Whole cents that add up to the bill. */
    charge_usd: row.cost_usd === null ? null : (cents[index] as number) / 100,
  }));
}
