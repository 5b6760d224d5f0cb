// The bundled prices with the user's laid over them.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Failure } from '../failure.js';
import { bundled } from '../package.js';
import { badPriceFile, type ModelPrice, type PriceFile, REQUIRED_RATES, readPriceFile } from './file.js';

const BUNDLED = bundled('data/prices.json');

/** Plain data, so that it can be sent to a worker. */
export interface PriceList {
  /** The day of the bundled list. */
  date: string;
  /** The user's file changed or added something. */
  overridden: boolean;
  /** Changes whenever a price does. */
  fingerprint: string;
  webSearch: number;
  batch: number;
  aliases: Record<string, string>;
  models: Record<string, ModelPrice>;
}

type Prices = Pick<PriceList, 'webSearch' | 'batch' | 'aliases' | 'models'>;

function overlay(prices: Prices, file: PriceFile, path: string): Prices {
  const models = { ...prices.models };
  for (const [id, changes] of Object.entries(file.models ?? {})) {
    const model = { ...models[id], ...changes };
    const missing = REQUIRED_RATES.filter((rate) => model[rate] === undefined);
    if (missing.length > 0) throw badPriceFile(path, `${id} is a new model, so it needs ${missing.join(', ')}`);
    models[id] = model as ModelPrice;
  }
  for (const [alias, id] of Object.entries(file.aliases ?? {})) {
    if (!Object.hasOwn(models, id)) throw badPriceFile(path, `the alias ${alias} names ${id}, which has no price`);
  }
  return {
    webSearch: file.web_search ?? prices.webSearch,
    batch: file.batch ?? prices.batch,
    aliases: { ...prices.aliases, ...file.aliases },
    models,
  };
}

const fingerprintOf = (prices: Prices) =>
  createHash('sha256').update(JSON.stringify(prices)).digest('hex').slice(0, 16);

const NONE: Prices = { webSearch: 0, batch: 1, aliases: {}, models: {} };

export function loadPrices(overrideFile?: string): PriceList {
  // A test checks the bundled list, so that no run has to.
  const file: Required<PriceFile> = JSON.parse(readFileSync(BUNDLED, 'utf8'));
  const listed = overlay(NONE, file, BUNDLED);
  const prices = overrideFile === undefined ? listed : overlay(listed, readPriceFile(overrideFile), overrideFile);
  const fingerprint = fingerprintOf(prices);
  return { date: file.date, overridden: fingerprint !== fingerprintOf(listed), fingerprint, ...prices };
}

export interface Pricing {
  prices: PriceList;
  /** Why the user's file cannot be used. */
  problem?: Failure;
}

/**
 * For work that must go on whatever the user's file holds. If it cannot be used, no model has a price: the bundled
 * list would give dollars that look right and are not.
 */
export function pricesOrNone(overrideFile?: string): Pricing {
  try {
    return { prices: loadPrices(overrideFile) };
  } catch (problem) {
    if (!(problem instanceof Failure)) throw problem;
    return { prices: { ...NONE, date: '', overridden: true, fingerprint: fingerprintOf(NONE) }, problem };
  }
}
