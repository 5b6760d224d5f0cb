// `cost --by`: the period's bill, shared out with nothing left over.
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { centsBetween } from '../../output/amounts.js';
import { roundToTotal } from '../../stats/split.js';
import { quotient, type Sums, totalsOf } from '../../stats/sums.js';
import type { Grouping } from './command.js';
import type { CostReport } from './data.js';
import { type ComparedPeriods, during } from './periods.js';
import { againstPrevious, dearestFirst } from './spend.js';

export type Chargeback = ReturnType<typeof chargeback>;

/** The review, with a row for each group in place of those for each day. */
export function chargeback(archive: Archive, review: CostReport, periods: ComparedPeriods, by: Grouping) {
  const groupsIn = (period: ComparedPeriods['current']) => {
    const query = by === 'tool' ? 'chargeback-by-tool' : 'chargeback';
    return groupBy(archive.query<Sums & { group: string }>(query, { ...during(period), by }), (row) => row.group);
  };
  const [now, then] = [groupsIn(periods.current), groupsIn(periods.previous)];
  const bill = review.totals.cost_usd ?? 0;
  const rows = [...new Set([...now.keys(), ...then.keys()])]
    .map((group) => {
      const own = now.get(group) ?? [];
      const { prompts: _, ...totals } = totalsOf(own, 0);
      const share = quotient(totals.cost_usd ?? 0, bill);
      return { group, ...againstPrevious(own, then.get(group) ?? []), share, ...totals };
    })
    .sort(dearestFirst);
  const cents = roundToTotal(
    rows.map((row) => (row.cost_usd ?? 0) * 100),
    centsBetween(0, bill),
  );
  const charged = rows.map((row, index) => ({
    ...row,
    /** Whole cents that add up to the bill. */
    charge_usd: row.cost_usd === null ? null : (cents[index] as number) / 100,
  }));
  return { ...review, by, rows: charged };
}
