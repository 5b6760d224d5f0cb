// The change in cost, as dollars owed to each factor of cost.
import { sum } from 'd3-array';
import { splitChange } from '../../stats/split.js';
import { quotient } from '../inflation/activity.js';
import { type Spend, totalsOf } from './spend.js';

/** Their product is the cost of the turns that have a prompt. */
const FACTORS = ['prompts', 'turns_per_prompt', 'tokens_per_turn', 'price_per_token'] as const;

export interface CostFactor {
  name: (typeof FACTORS)[number] | 'turns_without_prompt';
  usd: number;
  previous: number | null;
  current: number | null;
}

function levelsOf(rows: Spend[]) {
  // Unpriced tokens would pass for a fall in price.
  const priced = rows.filter((row) => row.cost_usd !== null);
  const { prompts, turns, tokens, cost_usd } = totalsOf(priced.filter((row) => row.prompt_id !== null));
  const stray = priced.filter((row) => row.prompt_id === null);
  return {
    prompts,
    turns_per_prompt: quotient(turns, prompts),
    tokens_per_turn: quotient(tokens, turns),
    price_per_token: quotient(cost_usd ?? 0, tokens),
    stray: { turns: sum(stray, (row) => row.turns), usd: sum(stray, (row) => row.cost_usd) },
  };
}

export function factorsOf(current: Spend[], previous: Spend[]): CostFactor[] {
  const [now, then] = [levelsOf(current), levelsOf(previous)];
  const parts = splitChange(FACTORS.map((name) => ({ before: then[name] ?? 0, after: now[name] ?? 0 })));
  return [
    ...FACTORS.map((name, index) => ({ name, usd: parts[index] as number, previous: then[name], current: now[name] })),
    {
      name: 'turns_without_prompt',
      usd: now.stray.usd - then.stray.usd,
      previous: then.stray.turns,
      current: now.stray.turns,
    },
  ];
}
