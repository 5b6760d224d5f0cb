// What one API response costs.
import type { ModelPrice, PriceTerms, Rates } from './file.js';
import type { PriceList } from './list.js';
import { parseModelId } from './model-id.js';

export interface Usage {
  model: string;
  /** ISO 8601 in UTC. */
  ts: string;
  input: number;
  output: number;
  cacheRead: number;
  /** All writes, the 1-hour ones included. */
  cacheWrite: number;
  cacheWrite1h: number;
  webSearches: number;
  speed: string | null;
  geo: string | null;
  tier: string | null;
}

/** Dollars by kind of token. The total also holds the web searches. */
export interface Charges {
  total: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Dollars for one token read from the cache on this request, even if it read none. */
  readRate: number;
  /** How many dollars more it costs to keep one token in the cache for an hour than for five minutes. */
  hourSurcharge: number;
}

/** Dollars per million tokens. */
export interface TokenRates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
}

/** Cache writes as multiples of the input rate, where a model states none of its own. */
const WRITE_5M = 1.25;
const WRITE_1H = 2;

interface Tariff {
  current: PriceTerms;
  /** Oldest first. */
  past: { before: string; terms: PriceTerms }[];
  regional: boolean;
  fast: boolean;
  batch: boolean;
}

function priceNamed({ models, aliases }: PriceList, name: string): ModelPrice | undefined {
  const id = Object.hasOwn(aliases, name) ? (aliases[name] as string) : name;
  return Object.hasOwn(models, id) ? models[id] : undefined;
}

function findTariff(prices: PriceList, model: string): Tariff | null {
  const { name, regional, fast, batch } = parseModelId(model);
  const ofWholeId = priceNamed(prices, model);
  const current = ofWholeId ?? priceNamed(prices, name);
  if (!current) return null;
  // Going back in time, each change holds for all days before it unless an older one replaces it.
  const past: Tariff['past'] = [];
  for (const before of Object.keys(current.before ?? {})
    .sort()
    .reverse()) {
    past.unshift({ before, terms: { ...(past[0]?.terms ?? current), ...current.before?.[before] } });
  }
  // A user's price for the whole id already is that of its fast mode or batch tier.
  return { current, past, regional, fast: fast && !ofWholeId, batch: batch && !ofWholeId };
}

// A history has a handful of model ids and millions of turns.
const tariffs = new WeakMap<PriceList, Map<string, Tariff | null>>();

function tariffOf(prices: PriceList, model: string): Tariff | null {
  const known = tariffs.get(prices) ?? new Map<string, Tariff | null>();
  if (!known.has(model)) tariffs.set(prices, known.set(model, findTariff(prices, model)));
  return known.get(model) ?? null;
}

const termsAt = ({ past, current }: Tariff, ts: string): PriceTerms =>
  past.find(({ before }) => ts < before)?.terms ?? current;

function scaled(rates: Rates, multiplier: number): TokenRates {
  const each = (rate: number) => rate * multiplier;
  return {
    input: each(rates.input),
    output: each(rates.output),
    cacheRead: each(rates.cache_read),
    cacheWrite5m: each(rates.cache_write_5m ?? rates.input * WRITE_5M),
    cacheWrite1h: each(rates.cache_write_1h ?? rates.input * WRITE_1H),
  };
}

/** What the model's tokens cost at that time with no surcharge or discount, or null when it has no price. */
export function listRates(prices: PriceList, model: string, ts: string): TokenRates | null {
  const tariff = tariffOf(prices, model);
  return tariff && scaled(termsAt(tariff, ts), 1);
}

function ratesPaid(prices: PriceList, tariff: Tariff, usage: Usage): TokenRates {
  const terms = termsAt(tariff, usage.ts);
  const place = (tariff.regional ? terms.regional : usage.geo === 'us' ? terms.us_only : 1) ?? 1;
  // Fast mode has one price across the whole context window.
  if ((tariff.fast || usage.speed === 'fast') && terms.fast) return scaled(terms, terms.fast * place);
  const context = usage.input + usage.cacheRead + usage.cacheWrite;
  const rates = terms.long_context && context > terms.long_context.above ? terms.long_context : terms;
  return scaled(rates, (tariff.batch || usage.tier === 'batch' ? prices.batch : 1) * place);
}

/** Null when the model has no price. */
export function chargesOf(prices: PriceList, usage: Usage): Charges | null {
  const tariff = tariffOf(prices, usage.model);
  if (!tariff) return null;
  const rates = ratesPaid(prices, tariff, usage);
  const input = (usage.input * rates.input) / 1e6;
  const output = (usage.output * rates.output) / 1e6;
  const cacheRead = (usage.cacheRead * rates.cacheRead) / 1e6;
  const writes5m = Math.max(0, usage.cacheWrite - usage.cacheWrite1h);
  const cacheWrite = (writes5m * rates.cacheWrite5m + usage.cacheWrite1h * rates.cacheWrite1h) / 1e6;
  const total = input + output + cacheRead + cacheWrite + usage.webSearches * prices.webSearch;
  const hourSurcharge = (rates.cacheWrite1h - rates.cacheWrite5m) / 1e6;
  return { total, input, output, cacheRead, cacheWrite, readRate: rates.cacheRead / 1e6, hourSurcharge };
}
