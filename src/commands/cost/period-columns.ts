// The columns that set a row's cost beside its cost in the period before.
import { centsBetween, dollars, signedDollars } from '../../output/amounts.js';
import type { ColumnOf } from '../../output/page.js';
import { columnName, type NamedPeriods } from './period-names.js';

/** Null for work on unpriced models alone. */
export interface TwoCosts {
  cost_usd: number | null;
  previous_usd: number | null;
}

const changeOf = ({ previous_usd, cost_usd }: TwoCosts) =>
  previous_usd === null || cost_usd === null ? null : signedDollars(centsBetween(previous_usd, cost_usd) / 100);

export const COST: ColumnOf<Pick<TwoCosts, 'cost_usd'>> = ['Cost', 'usd', (row) => dollars(row.cost_usd)];

/** When the earlier period has no turns there is nothing to compare, and only the cost is shown. */
export function costColumns(report: NamedPeriods & { previous: { turns: number } }): ColumnOf<TwoCosts>[] {
  if (report.previous.turns === 0) return [COST];
  return [
    [columnName(report, 'previous'), 'usd', (row) => dollars(row.previous_usd)],
    [columnName(report, 'totals'), 'usd', (row) => dollars(row.cost_usd)],
    ['Change', 'usd', changeOf],
  ];
}
