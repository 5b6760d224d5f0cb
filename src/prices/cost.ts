// What one API response costs.
import type { ModelPrice, Terms } from './file.js';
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

/** Cache writes as multiples of the input rate, where a model states none of its own. */
const WRITE_5M = 1.25;
const WRITE_1H = 2;

interface Tariff {
  current: Terms;
  /** Oldest first. */
  past: { before: string; terms: Terms }[];
  regional: boolean;
}

function priceNamed({ models, aliases }: PriceList, name: string): ModelPrice | undefined {
  const id = Object.hasOwn(aliases, name) ? (aliases[name] as string) : name;
  return Object.hasOwn(models, id) ? models[id] : undefined;
}

function findTariff(prices: PriceList, model: string): Tariff | null {
  const { name, regional } = parseModelId(model);
  const current = priceNamed(prices, model) ?? priceNamed(prices, name);
  if (!current) return null;
  // Going back in time, each change holds for all days before it unless an older one replaces it.
  const past: Tariff['past'] = [];
  for (const before of Object.keys(current.before ?? {})
    .sort()
    .reverse()) {
    past.unshift({ before, terms: { ...(past[0]?.terms ?? current), ...current.before?.[before] } });
  }
  return { current, past, regional };
}

// A history has a handful of model ids and millions of turns.
const tariffs = new WeakMap<PriceList, Map<string, Tariff | null>>();

function tariffOf(prices: PriceList, model: string): Tariff | null {
  const known = tariffs.get(prices) ?? new Map<string, Tariff | null>();
  if (!known.has(model)) tariffs.set(prices, known.set(model, findTariff(prices, model)));
  return known.get(model) ?? null;
}

/** Dollars, or null when the model has no price. */
export function costOf(prices: PriceList, usage: Usage): number | null {
  const tariff = tariffOf(prices, usage.model);
  if (!tariff) return null;
  const terms = tariff.past.find(({ before }) => usage.ts < before)?.terms ?? tariff.current;
  const context = usage.input + usage.cacheRead + usage.cacheWrite;
  const rates = terms.long_context && context > terms.long_context.above ? terms.long_context : terms;

  const perMillion =
    usage.input * rates.input +
    usage.output * rates.output +
    usage.cacheRead * rates.cache_read +
    Math.max(0, usage.cacheWrite - usage.cacheWrite1h) * (rates.cache_write_5m ?? rates.input * WRITE_5M) +
    usage.cacheWrite1h * (rates.cache_write_1h ?? rates.input * WRITE_1H);
  const service = usage.speed === 'fast' ? terms.fast : usage.tier === 'batch' ? prices.batch : 1;
  const place = tariff.regional ? terms.regional : usage.geo === 'us' ? terms.us_only : 1;
  return (perMillion / 1e6) * (service ?? 1) * (place ?? 1) + usage.webSearches * prices.webSearch;
}
