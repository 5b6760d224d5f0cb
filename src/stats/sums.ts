// Sums of turns at any grain, whether SQLite added them up for one machine or another engine for many.
import { sum } from 'd3-array';

/** The columns of the `spend` view that can be added up. */
export const SUMS = [
  'turns',
  'lower_bound_turns',
  'input_tokens',
  'output_tokens',
  'cache_read_tokens',
  'cache_write_tokens',
  'cost_usd',
  'input_usd',
  'output_usd',
  'cache_read_usd',
  'cache_write_usd',
] as const;

type Dollars = Extract<(typeof SUMS)[number], `${string}_usd`>;

/** A row holds only priced turns, or only unpriced ones, whose dollars are null. */
export type Sums = Record<Exclude<(typeof SUMS)[number], Dollars>, number> & Record<Dollars, number | null>;

export const quotient = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

/** Null when rows exist and none has a price, so that unpriced work never reads as free. */
export const dollarsOf = (rows: { cost_usd: number | null }[]): number | null =>
  rows.length > 0 && rows.every((row) => row.cost_usd === null) ? null : sum(rows, (row) => row.cost_usd);

export const contextOf = (row: Sums): number => row.input_tokens + row.cache_read_tokens + row.cache_write_tokens;

export const tokensOf = (row: Sums): number => contextOf(row) + row.output_tokens;

export function addUp(rows: Sums[]): Sums {
  return {
    turns: sum(rows, (row) => row.turns),
    lower_bound_turns: sum(rows, (row) => row.lower_bound_turns),
    input_tokens: sum(rows, (row) => row.input_tokens),
    output_tokens: sum(rows, (row) => row.output_tokens),
    cache_read_tokens: sum(rows, (row) => row.cache_read_tokens),
    cache_write_tokens: sum(rows, (row) => row.cache_write_tokens),
    cost_usd: dollarsOf(rows),
    input_usd: sum(rows, (row) => row.input_usd),
    output_usd: sum(rows, (row) => row.output_usd),
    cache_read_usd: sum(rows, (row) => row.cache_read_usd),
    cache_write_usd: sum(rows, (row) => row.cache_write_usd),
  };
}

/** A prompt can lie in several rows, so the caller counts those. */
export function totalsOf(rows: Sums[], prompts: number) {
  const sums = addUp(rows);
  return {
    ...sums,
    prompts,
    tokens: tokensOf(sums),
    cache_hit_rate: quotient(sums.cache_read_tokens, contextOf(sums)),
    unpriced_turns: sum(rows, (row) => (row.cost_usd === null ? row.turns : 0)),
  };
}

export type Totals = ReturnType<typeof totalsOf>;
