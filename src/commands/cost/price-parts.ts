// Why the price per token moved. Seldom because a list price did: mostly the work moved to another model, or less of
// it was read from the cache.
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

/** How one model, or all of them, was used in one period. Each field is named after the part that it stands for. */
interface Profile {
  /** Its share of the period's tokens. */
  model_mix: number;
  /** The shares of its context that were read from the cache and written to it. */
  cache_hit_rate: { read: number; write: number };
  output_share: number;
  list_price: Rates;
  /** What was paid, as a multiple of the list price. */
  surcharges: number;
}

interface ModelProfiles {
  model: string;
  before: Profile;
  after: Profile;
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
  const days = rows.map((row) => ({ row, rates: ratesOn(row, prices) }));
  const average = (kind: keyof Rates, tokens: (row: ModelDay) => number) =>
    quotient(
      sum(days, ({ row, rates }) => tokens(row) * rates[kind]),
      sum(rows, tokens),
    ) ??
    days[0]?.rates[kind] ??
    0;
  return {
    input: average('input', (row) => row.input_tokens),
    output: average('output', (row) => row.output_tokens),
    read: average('read', (row) => row.cache_read_tokens),
    write: average('write', (row) => row.cache_write_tokens),
  };
}

function listPricePerToken({ cache_hit_rate: cached, output_share, list_price: rates }: Profile): number {
  const context =
    cached.read * rates.read + cached.write * rates.write + (1 - cached.read - cached.write) * rates.input;
  return output_share * rates.output + (1 - output_share) * context;
}

function profileOf(rows: ModelDay[], allTokens: number, prices: PriceList): Profile {
  const sums = addUp(rows);
  const ofContext = (tokens: number) => quotient(tokens, contextOf(sums)) ?? 0;
  const atList: Profile = {
    model_mix: tokensOf(sums) / allTokens,
    cache_hit_rate: { read: ofContext(sums.cache_read_tokens), write: ofContext(sums.cache_write_tokens) },
    output_share: quotient(sums.output_tokens, tokensOf(sums)) ?? 0,
    list_price: averageRates(rows, prices),
    surcharges: 1,
  };
  return { ...atList, surcharges: quotient(sums.cost_usd ?? 0, listPricePerToken(atList) * tokensOf(sums)) ?? 1 };
}

function profilesIn(rows: ModelDay[], prices: PriceList) {
  const tokens = sum(rows, tokensOf);
  const byModel = [...groupBy(rows, (row) => row.model)].map(([model, own]): [string, Profile] => {
    const days = [...groupBy(own, (row) => row.day)].map(([day, ofDay]) => ({ ...addUp(ofDay), day, model }));
    return [model, profileOf(days, tokens, prices)];
  });
  return { all: profileOf(rows, tokens, prices), byModel: new Map(byModel) };
}

/** A model that one period lacks is taken to have been used there as the others were, at its own list price. */
function pairUp(after: ReturnType<typeof profilesIn>, before: ReturnType<typeof profilesIn>): ModelProfiles[] {
  return [...new Map([...before.byModel, ...after.byModel])].map(([model, { list_price }]) => ({
    model,
    before: before.byModel.get(model) ?? { ...before.all, model_mix: 0, list_price },
    after: after.byModel.get(model) ?? { ...after.all, model_mix: 0, list_price },
  }));
}

/** What a model adds to the price per token, had only the parts in `moved` changed between the periods. */
function priceWith({ before, after }: ModelProfiles, moved: PartName[]): number {
  const profile: Profile = { ...before, ...Object.fromEntries(moved.map((part) => [part, after[part]])) };
  return profile.model_mix * listPricePerToken(profile) * profile.surcharges;
}

/** Of the models that lost work and those that gained it, the pair whose trade did most in the given direction. */
function largestShift(models: ModelProfiles[], direction: number): ModelShift | null {
  const gain = ({ after, before }: ModelProfiles) => after.model_mix - before.model_mix;
  const trades = models.flatMap((from) =>
    models.filter((to) => gain(from) < 0 && gain(to) > 0).map((to) => ({ from, to })),
  );
  const largest = greatest(trades, ({ from, to }) => {
    const dearer = listPricePerToken(to.after) - listPricePerToken(from.after);
    return direction * dearer * Math.min(gain(to), -gain(from));
  });
  if (!largest) return null;
  const { from, to } = largest;
  return { from: from.model, to: to.model, previous_share: to.before.model_mix, current_share: to.after.model_mix };
}

/** Effects below this are left by rounding in the arithmetic. */
const NOISE_USD = 1e-9;

/** `scale` turns a change in the price of one token into dollars. Both periods must have tokens. */
export function splitPrice(current: ModelDay[], previous: ModelDay[], prices: PriceList, scale: number) {
  const [after, before] = [profilesIn(current, prices), profilesIn(previous, prices)];
  const models = pairUp(after, before);
  const effects = models.map((pair) => ({
    model: pair.model,
    parts: shareOut(PARTS, (moved) => priceWith(pair, moved)),
  }));
  const usdOf = (name: PartName) => scale * sum(effects, ({ parts }) => parts[name]);
  const moved = (name: PartName) => Math.abs(usdOf(name)) > NOISE_USD;

  const shift = moved('model_mix') ? largestShift(models, Math.sign(usdOf('model_mix'))) : null;
  const repriced = greatest(effects, ({ parts }) => parts.list_price * Math.sign(usdOf('list_price')));
  const levels = (levelOf: (profile: Profile) => number) => ({
    previous: levelOf(before.all),
    current: levelOf(after.all),
  });
  const details: Record<PartName, Partial<PricePart>> = {
    model_mix: { model: shift?.to ?? null },
    cache_hit_rate: levels((profile) => profile.cache_hit_rate.read),
    output_share: levels((profile) => profile.output_share),
    list_price: { model: moved('list_price') ? (repriced?.model ?? null) : null },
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
