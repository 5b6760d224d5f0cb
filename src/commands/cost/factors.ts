// The change in cost, as dollars owed to each factor of cost.
import type { PriceList } from '../../prices/index.js';
import { dollarsPerUnit, splitChange } from '../../stats/split.js';
import { addUp, quotient, tokensOf } from '../../stats/sums.js';
import { type ModelDay, type ModelShift, type PricePart, splitPrice } from './price-parts.js';

/** Their product is the cost of the turns that have a prompt. */
const FACTORS = ['prompts', 'turns_per_prompt', 'tokens_per_turn', 'price_per_token'] as const;

export interface CostFactor {
  name: (typeof FACTORS)[number] | 'turns_without_prompt';
  usd: number;
  previous: number | null;
  current: number | null;
}

export interface PeriodSpend {
  rows: (ModelDay & { has_prompt: number })[];
  /** Those that have a priced turn. */
  prompts: number;
}

export interface CostExplanation {
  factors: CostFactor[];
  /** These add up to the factor `price_per_token`. Empty unless both periods have a price per token. */
  price_parts: PricePart[];
  model_shift: ModelShift | null;
}

function levelsOf({ rows, prompts }: PeriodSpend) {
  // Unpriced tokens would pass for a fall in price.
  const priced = rows.filter((row) => row.cost_usd !== null);
  const prompted = priced.filter((row) => row.has_prompt);
  const sums = addUp(prompted);
  return {
    prompts,
    turns_per_prompt: quotient(sums.turns, prompts),
    tokens_per_turn: quotient(tokensOf(sums), sums.turns),
    price_per_token: quotient(sums.cost_usd ?? 0, tokensOf(sums)),
    prompted,
    unprompted: addUp(priced.filter((row) => !row.has_prompt)),
  };
}

export function explainChange(current: PeriodSpend, previous: PeriodSpend, prices: PriceList): CostExplanation {
  const [now, then] = [levelsOf(current), levelsOf(previous)];
  const moves = FACTORS.map((name) => ({ before: then[name] ?? 0, after: now[name] ?? 0 }));
  const effects = splitChange(moves);
  const factors: CostFactor[] = [
    ...FACTORS.map((name, index) => ({
      name,
      usd: effects[index] as number,
      previous: then[name],
      current: now[name],
    })),
    {
      name: 'turns_without_prompt',
      usd: (now.unprompted.cost_usd ?? 0) - (then.unprompted.cost_usd ?? 0),
      previous: then.unprompted.turns,
      current: now.unprompted.turns,
    },
  ];
  if (!now.price_per_token || !then.price_per_token) return { factors, price_parts: [], model_shift: null };
  const scale = dollarsPerUnit(moves, FACTORS.indexOf('price_per_token'));
  return { factors, ...splitPrice(now.prompted, then.prompted, prices, scale) };
}
