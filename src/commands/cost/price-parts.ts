// Why the price per token moved. Seldom because a list price did: mostly the work moved to another model, or less of
// it was read from the cache. Each part is a ratio of sums over a whole period. None is taken model by model, because
// a model with a handful of turns in one period would then set the rate for all of its turns in the other.
import { greatest, sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import { listRates, type PriceList } from '../../prices/index.js';
import { shareOut } from '../../stats/split.js';
import { addUp, contextOf, quotient, type Sums, tokensOf } from '../../stats/sums.js';

export interface ModelDay extends Sums {
  day: string;
  model: string;
}

const PARTS = ['model_mix', 'cache_hit_rate', 'output_share', 'list_price', 'surcharges'] as const;
type PartName = (typeof PARTS)[number];

export interface PricePart {
  name: PartName;
  usd: number;
  /** A share: of tokens, or for surcharges of the list price. Null for the parts that have no single level. */
  previous: number | null;
  current: number | null;
  /** For the model mix and the list price, the model that did most. */
  model: string | null;
}

/** The move between models that did most to the price. */
export interface ModelShift {
  from: string;
  to: string;
  /** The share of all tokens that were `to`'s. */
  previous_share: number;
  current_share: number;
}

/** Dollars for one token. */
interface Rates {
  input: number;
  output: number;
  read: number;
  write: number;
}

/** How one period's tokens were used and priced. Each field is named after the part that it stands for. */
interface Profile {
  /** The shares of the context that were read from the cache and written to it. */
  cache_hit_rate: { read: number; write: number };
  output_share: number;
  /** Its tokens at each model's usual rates, as a multiple of their cost at the usual rates of all models together. */
  model_mix: number;
  /** Its tokens at each day's list prices, as a multiple of their cost at each model's usual rates. */
  list_price: number;
  /** What was paid, as a multiple of the list price. */
  surcharges: number;
}

/** List prices averaged over both periods. */
interface UsualRates {
  overall: Rates;
  byModel: Map<string, Rates>;
}

function ratesOn(row: ModelDay, prices: PriceList): Rates {
  const listed = listRates(prices, row.model, row.day);
  if (!listed) {
    // Another machine priced it from a price file of its own.
    const flat = quotient(row.cost_usd ?? 0, tokensOf(row)) ?? 0;
    return { input: flat, output: flat, read: flat, write: flat };
  }
  const { input, output, cacheRead, cacheWrite5m } = listed;
  return { input: input / 1e6, output: output / 1e6, read: cacheRead / 1e6, write: cacheWrite5m / 1e6 };
}

function averageRates(rows: ModelDay[], prices: PriceList): Rates {
  const weighted = (kind: keyof Rates) => sum(rows, (row) => tokensOf(row) * ratesOn(row, prices)[kind]);
  const average = (kind: keyof Rates) => quotient(weighted(kind), sum(rows, tokensOf)) ?? 0;
  return { input: average('input'), output: average('output'), read: average('read'), write: average('write') };
}

function usualRates(rows: ModelDay[], prices: PriceList): UsualRates {
  const models = [...groupBy(rows, (row) => row.model)];
  return {
    overall: averageRates(rows, prices),
    byModel: new Map(models.map(([model, own]) => [model, averageRates(own, prices)])),
  };
}

const costAt = (row: Sums, rates: Rates): number =>
  row.input_tokens * rates.input +
  row.output_tokens * rates.output +
  row.cache_read_tokens * rates.read +
  row.cache_write_tokens * rates.write;

const usualCost = (row: ModelDay, usual: UsualRates) => costAt(row, usual.byModel.get(row.model) as Rates);

function profileOf(rows: ModelDay[], usual: UsualRates, prices: PriceList): Profile {
  const sums = addUp(rows);
  const ofContext = (tokens: number) => quotient(tokens, contextOf(sums)) ?? 0;
  const atUsualRates = sum(rows, (row) => usualCost(row, usual));
  const atListPrices = sum(rows, (row) => costAt(row, ratesOn(row, prices)));
  return {
    cache_hit_rate: { read: ofContext(sums.cache_read_tokens), write: ofContext(sums.cache_write_tokens) },
    output_share: sums.output_tokens / tokensOf(sums),
    model_mix: quotient(atUsualRates, costAt(sums, usual.overall)) ?? 1,
    list_price: quotient(atListPrices, atUsualRates) ?? 1,
    surcharges: quotient(sums.cost_usd ?? 0, atListPrices) ?? 1,
  };
}

function pricePerToken(profile: Profile, rates: Rates): number {
  const { read, write } = profile.cache_hit_rate;
  const context = read * rates.read + write * rates.write + (1 - read - write) * rates.input;
  const token = profile.output_share * rates.output + (1 - profile.output_share) * context;
  return token * profile.model_mix * profile.list_price * profile.surcharges;
}

function shareOfTokens(model: string, rows: ModelDay[]): number {
  return sum(rows, (row) => (row.model === model ? tokensOf(row) : 0)) / sum(rows, tokensOf);
}

/** Of the models that lost work and those that gained it, the pair whose trade did most in the given direction. */
function largestShift(current: ModelDay[], previous: ModelDay[], usual: UsualRates, direction: number) {
  const allWork = addUp([...previous, ...current]);
  const models = [...usual.byModel].map(([model, rates]) => {
    const [before, after] = [shareOfTokens(model, previous), shareOfTokens(model, current)];
    return { model, before, after, gain: after - before, price: costAt(allWork, rates) };
  });
  const trades = models.flatMap((from) =>
    models
      .filter((to) => from.gain < 0 && to.gain > 0)
      .map((to) => ({ from, to, effect: direction * (to.price - from.price) * Math.min(to.gain, -from.gain) })),
  );
  const largest = greatest(trades, ({ effect }) => effect);
  if (!largest || largest.effect <= 0) return null;
  const { from, to } = largest;
  return { from: from.model, to: to.model, previous_share: to.before, current_share: to.after };
}

/** The model whose list prices did most in the given direction. */
function mostRepriced(current: ModelDay[], usual: UsualRates, prices: PriceList, direction: number): string | null {
  const beyondUsual = (rows: ModelDay[]) =>
    sum(rows, (row) => costAt(row, ratesOn(row, prices)) - usualCost(row, usual));
  const models = groupBy(current, (row) => row.model);
  return greatest(models, ([, own]) => direction * beyondUsual(own))?.[0] ?? null;
}

/** Effects below this are left by rounding in the arithmetic. */
const NOISE_USD = 1e-9;

/** `scale` turns a change in the price of one token into dollars. Both periods must have tokens. */
export function splitPrice(current: ModelDay[], previous: ModelDay[], prices: PriceList, scale: number) {
  const usual = usualRates([...previous, ...current], prices);
  const [after, before] = [profileOf(current, usual, prices), profileOf(previous, usual, prices)];
  const effects = shareOut(PARTS, (changed) =>
    pricePerToken({ ...before, ...Object.fromEntries(changed.map((part) => [part, after[part]])) }, usual.overall),
  );
  const usdOf = (name: PartName) => scale * effects[name];
  const moved = (name: PartName) => Math.abs(usdOf(name)) > NOISE_USD;

  const shift = moved('model_mix') ? largestShift(current, previous, usual, usdOf('model_mix')) : null;
  const levels = (levelOf: (profile: Profile) => number) => ({ previous: levelOf(before), current: levelOf(after) });
  const details: Record<PartName, Partial<PricePart>> = {
    model_mix: { model: shift?.to ?? null },
    cache_hit_rate: levels((profile) => profile.cache_hit_rate.read),
    output_share: levels((profile) => profile.output_share),
    list_price: { model: moved('list_price') ? mostRepriced(current, usual, prices, usdOf('list_price')) : null },
    surcharges: levels((profile) => profile.surcharges - 1),
  };
  const parts = PARTS.map(
    (name): PricePart => ({
      name,
      usd: moved(name) ? usdOf(name) : 0,
      previous: null,
      current: null,
      model: null,
      ...details[name],
    }),
  );
  return { price_parts: parts, model_shift: shift };
}
