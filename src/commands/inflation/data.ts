import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import type { PriceList } from '../../prices/index.js';
import { compareSides } from './comparison.js';
import { directCounts } from './direct.js';
import type { PromptCost } from './prompt-costs.js';
import { sidesByBashFirst, sidesByDate } from './sides.js';

export type InflationReport = ReturnType<typeof inflationReport>;

/** With `before`, an ISO time, prompts from then on are compared with earlier ones. */
export function inflationReport(archive: Archive, prices: PriceList, before?: string) {
  const prompts = archive.query<PromptCost>('prompt-costs');
  return {
    before: before ? archive.localDay(before) : null,
    ...compareSides(prompts, before ? sidesByDate(before) : sidesByBashFirst(archive, prompts)),
    direct: directCounts(archive),
    prices: { date: prices.date, overridden: prices.overridden },
    unpriced_prompts: prompts.filter((prompt) => prompt.cost_usd === null).length,
    lower_bound_turns: sum(prompts, (prompt) => prompt.lower_bound_turns),
  };
}
