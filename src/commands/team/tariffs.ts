// A tariff is a group of exported rows that one set of rates applies to.
import { chargesOf, loadPrices, type PriceList } from '../../prices/index.js';
import type { Engine } from './engine.js';
import { sqlString } from './engine.js';
import { rowsOf } from './queries.js';

export const KINDS = ['input', 'output', 'cache_read', 'cache_write'] as const;
type Kind = (typeof KINDS)[number];

/** What sets a turn's rates, besides its model and its day. */
interface Terms {
  speed: string | null;
  geo: string | null;
  tier: string | null;
  context_step: number | null;
}

/** For each kind of token, it has the fewest dollars that one was exported at. */
export interface Tariff extends Terms, Record<Kind, number | null> {
  tariff: string;
  machine: string;
  model: string;
  ts: string;
  priced_rows: number;
  /** Null in an older export, which states no terms. */
  price_list: string | null;
}

/** Dollars for one token, or with `isFactor` a multiple of the exported dollars. Null if the model has no price. */
export interface NewRates extends Record<Kind, number | null> {
  isFactor: boolean;
  hour_surcharge: number;
  search: number;
}

const PLAIN: Terms = { speed: null, geo: null, tier: null, context_step: 0 };
const SURCHARGED: Terms[] = [null, 'fast'].flatMap((speed) =>
  [null, 'us'].flatMap((geo) => [0, 1e6].map((context_step) => ({ ...PLAIN, speed, geo, context_step }))),
);

let bundled: PriceList | undefined;
const bundledPrices = () => {
  bundled ??= loadPrices();
  return bundled;
};

/** Of a row `x`. Older exports are told apart, since nothing shows that two of them had the same list. */
export function tariffKey(prices: PriceList): string {
  const models = [prices, bundledPrices()].flatMap((list) => Object.values(list.models));
  const changes = [...new Set(models.flatMap(({ before = {} }) => Object.keys(before)))].sort();
  const era = `CASE ${changes.map((day) => `WHEN x.ts < ${sqlString(day)} THEN ${sqlString(day)}`).join(' ')} ELSE '' END`;
  const terms = ['speed', 'geo', 'tier', 'context_step'].map((name) => `coalesce(CAST(x.${name} AS VARCHAR), '')`);
  const isPriced = "CASE WHEN x.cost_usd IS NULL THEN 'unpriced' ELSE '' END";
  return `concat_ws(' ', x.model, ${era}, coalesce(x.price_list, x.export_id), ${isPriced}, ${terms.join(', ')})`;
}

/** `rows` names them `x`. A tariff has a row for each machine that it occurs on. */
export function tariffsIn(engine: Engine, rows: string, prices: PriceList): Promise<Tariff[]> {
  const lowest = KINDS.map((kind) => `min(${kind}_usd / nullif(${kind}_tokens, 0)) AS "${kind}"`);
  return rowsOf<Tariff>(
    engine,
    `SELECT ${tariffKey(prices)} AS tariff, machine, model, price_list, speed, geo, tier, context_step,
       min(ts) AS ts, count(cost_usd) AS priced_rows, ${lowest.join(', ')}
     FROM ${rows} GROUP BY 1, 2, 3, 4, 5, 6, 7, 8`,
  );
}

function tokenRates(prices: PriceList, { model, ts }: Tariff, terms: Terms): (NewRates & Record<Kind, number>) | null {
  const { speed, geo, tier, context_step } = terms;
  // The input is as large as the context, since that decides between a model's two sets of rates.
  const input = Math.max(1, (context_step ?? 0) - 2);
  const tokens = { input, output: 1, cacheRead: 1, cacheWrite: 1, cacheWrite1h: 0, webSearches: 0 };
  const charges = chargesOf(prices, { model, ts, speed, geo, tier, ...tokens });
  return (
    charges && {
      isFactor: false,
      input: charges.input / input,
      output: charges.output,
      cache_read: charges.cacheRead,
      cache_write: charges.cacheWrite,
      hour_surcharge: charges.hourSurcharge,
      search: prices.webSearch,
    }
  );
}

const NO_PRICE: NewRates = {
  isFactor: false,
  input: null,
  output: null,
  cache_read: null,
  cache_write: null,
  hour_surcharge: 0,
  search: 0,
};

const isNear = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.abs(b);

/** Null if the exported dollars stand. */
export function ratesFor(tariff: Tariff, prices: PriceList): NewRates | null {
  if (tariff.price_list === prices.fingerprint) return null;
  const wanted = tokenRates(prices, tariff, tariff.price_list === null ? PLAIN : tariff);
  if (!wanted) return tariff.priced_rows > 0 ? NO_PRICE : null;
  if (tariff.price_list !== null || tariff.priced_rows === 0) return wanted;
  return factorsFor(tariff, wanted, prices);
}

/**
 * An older export holds dollars, but not what was billed at a surcharge. Its lowest rate is taken for the machine's list
 * price, unless that is a rate of the bundled list. Scaling from there keeps the surcharges.
 */
function factorsFor(tariff: Tariff, wanted: Record<Kind, number>, prices: PriceList): NewRates | null {
  const plain = tokenRates(bundledPrices(), tariff, PLAIN);
  const listed = SURCHARGED.flatMap((terms) => tokenRates(bundledPrices(), tariff, terms) ?? []);
  const listPrice = (kind: Kind) => {
    const paid = tariff[kind];
    return paid === null || listed.some((rates) => isNear(paid, rates[kind])) ? plain?.[kind] : paid;
  };
  const factorOf = (kind: Kind, from = listPrice(kind)) => (from ? wanted[kind] / from : 1);
  // What a write cost also depends on how long it was kept, so its list price is worked out from that of input.
  const writeToInput = plain ? plain.cache_write / plain.input : wanted.cache_write / wanted.input;
  const factors = {
    input: factorOf('input'),
    output: factorOf('output'),
    cache_read: factorOf('cache_read'),
    cache_write: factorOf('cache_write', (listPrice('input') ?? 0) * writeToInput),
    search: prices.webSearch / bundledPrices().webSearch,
  };
  return Object.values(factors).every((factor) => isNear(factor, 1))
    ? null
    : { ...factors, isFactor: true, hour_surcharge: 0 };
}
