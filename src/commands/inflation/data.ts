import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import type { PriceList } from '../../prices/index.js';
import { compareSides } from './comparison.js';
import { directCounts } from './direct.js';
import { sidesByBashFirst, sidesByDate } from './sides.js';

export type InflationReport = ReturnType<typeof inflationReport>;

/** With `before`, an ISO time, prompts from then on are compared with earlier ones. */
export function inflationReport(archive: Archive, prices: PriceList, before?: string) {
  const sides = before ? sidesByDate(archive, before) : sidesByBashFirst(archive);
  return {
    before: before ? archive.localDay(before) : null,
    ...compareSides(sides),
    direct: directCounts(archive),
    prices: { date: prices.date, overridden: prices.overridden },
    unpriced_prompts: sum(sides.rows, (row) => row.prompts - row.priced_prompts),
    lower_bound_turns: sum(sides.rows, (row) => row.lower_bound_turns),
  };
}
