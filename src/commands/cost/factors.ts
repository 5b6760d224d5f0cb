// The change in cost, as dollars owed to each factor of cost.
import { sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import type { PriceList } from '../../prices/index.js';
import type { StartedBy } from '../../session/row.js';
import { dollarsPerUnit, type Factor, splitChange } from '../../stats/split.js';
import { addUp, quotient, tokensOf } from '../../stats/sums.js';
import { type Prompter, studiedIn } from '../inflation/started-by.js';
import { type ModelDay, type ModelShift, type PricePart, splitPrice } from './price-parts.js';

/** Their product is the cost of the prompts under study. */
const FACTORS = ['prompts', 'turns_per_prompt', 'tokens_per_turn', 'price_per_token'] as const;
/** The rest of the bill. The level of each is its number of turns. */
const OTHER_WORK = ['programs', 'agent_teams', 'turns_without_prompt'] as const;

export interface CostFactor {
  name: (typeof FACTORS)[number] | (typeof OTHER_WORK)[number];
  usd: number;
  previous: number | null;
  current: number | null;
}

export interface PeriodSpend {
  rows: (ModelDay & { has_prompt: number; started_by: StartedBy })[];
  /** Those that have a priced turn. */
  prompts: Record<Prompter, number>;
}

export interface CostExplanation {
  /** Whose prompts the first four factors describe. */
  prompts_by: Prompter;
  factors: CostFactor[];
  /** These add up to the factor `price_per_token`. Empty unless both periods have a price per token. */
  price_parts: PricePart[];
  model_shift: ModelShift | null;
}

function workOf({ started_by, has_prompt }: PeriodSpend['rows'][number], studied: Prompter) {
  if (started_by === 'teammate') return 'agent_teams';
  if (started_by === 'program' && studied !== 'program') return 'programs';
  return has_prompt ? 'studied' : 'turns_without_prompt';
}

function levelsOf({ rows, prompts }: PeriodSpend, studied: Prompter) {
  // Unpriced tokens would pass for a fall in price.
  const priced = rows.filter((row) => row.cost_usd !== null);
  const work = groupBy(priced, (row) => workOf(row, studied));
  const prompted = work.get('studied') ?? [];
  const sums = addUp(prompted);
  return {
    prompts: prompts[studied],
    turns_per_prompt: quotient(sums.turns, prompts[studied]),
    tokens_per_turn: quotient(tokensOf(sums), sums.turns),
    price_per_token: quotient(sums.cost_usd ?? 0, tokensOf(sums)),
    prompted,
    sumsOf: (name: (typeof OTHER_WORK)[number]) => addUp(work.get(name) ?? []),
  };
}

/** One period's rates are applied to at most this many times its own prompts, so that a few cannot speak for many. */
const FARTHEST_STRETCH = 4;

const withinReach = ({ before, after }: Factor): Factor => ({
  before: Math.min(before, FARTHEST_STRETCH * after),
  after: Math.min(after, FARTHEST_STRETCH * before),
});

export function explainChange(current: PeriodSpend, previous: PeriodSpend, prices: PriceList): CostExplanation {
  const studied = studiedIn([...previous.rows, ...current.rows].filter((row) => row.has_prompt));
  const [now, then] = [levelsOf(current, studied), levelsOf(previous, studied)];
  const moveOf = (name: (typeof FACTORS)[number]) => ({ before: then[name] ?? 0, after: now[name] ?? 0 });
  const moves = FACTORS.map((name) => (name === 'prompts' ? withinReach(moveOf(name)) : moveOf(name)));
  // Whatever the three rates do not account for is owed to the number of prompts.
  const rateEffects = splitChange(moves).slice(1);
  const change = sum(now.prompted, (row) => row.cost_usd) - sum(then.prompted, (row) => row.cost_usd);
  const effects = [now.prompts === then.prompts ? 0 : change - sum(rateEffects), ...rateEffects];

  const otherWork = OTHER_WORK.map((name): CostFactor => {
    const [before, after] = [then.sumsOf(name), now.sumsOf(name)];
    return { name, usd: (after.cost_usd ?? 0) - (before.cost_usd ?? 0), previous: before.turns, current: after.turns };
  });
  const factors: CostFactor[] = [
    ...FACTORS.map((name, index) => ({
      name,
      usd: effects[index] as number,
      previous: then[name],
      current: now[name],
    })),
    ...otherWork.filter((work) => work.previous || work.current || work.name === 'turns_without_prompt'),
  ];
  const explained = { prompts_by: studied, factors };
  if (!now.price_per_token || !then.price_per_token) return { ...explained, price_parts: [], model_shift: null };
  const scale = dollarsPerUnit(moves, FACTORS.indexOf('price_per_token'));
  return { ...explained, ...splitPrice(now.prompted, then.prompted, prices, scale) };
}
