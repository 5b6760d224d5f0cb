// The review day by day.
import { sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import { dollarsOf } from '../../stats/sums.js';
import { editsOf, type PromptsAndEdits, ratesOf } from './daily-work.js';
import type { Spend } from './spend.js';

export type DayRow = ReturnType<typeof dailyRows>[number];

/** One row for each day with a turn. `spend` is oldest first, and `work` holds only the prompts under study. */
export function dailyRows(spend: Spend[], work: PromptsAndEdits) {
  const [prompts, edits] = [groupBy(work.prompts, ({ day }) => day), groupBy(work.edits, ({ day }) => day)];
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
