// The format of a price file, bundled or the user's, and the checks on it.
import { readFileSync } from 'node:fs';
import { Failure } from '../failure.js';

/** Dollars per million tokens. */
export interface Rates {
  input: number;
  output: number;
  cache_read: number;
  cache_write_5m?: number;
  cache_write_1h?: number;
}

export interface Terms extends Rates {
  /** The rates for a whole request whose input, cached or not, is above that many tokens. */
  long_context?: Rates & { above: number };
  /** Multipliers: fast mode, inference kept in the US, a cloud's regional endpoint. */
  fast?: number;
  us_only?: number;
  regional?: number;
}

export interface ModelPrice extends Terms {
  /** What was different before each UTC day. */
  before?: Record<string, Partial<Terms>>;
}

export interface PriceFile {
  date?: string;
  /** Dollars per search. */
  web_search?: number;
  /** Multiplier for the batch tier. */
  batch?: number;
  aliases?: Record<string, string>;
  models?: Record<string, Partial<ModelPrice>>;
}

export const REQUIRED_RATES = ['input', 'output', 'cache_read'] as const;

/** Gives the first thing wrong with a value, or nothing. `place` is the path of keys that leads to it. */
type Check = (value: unknown, place: string[]) => string | undefined;

const named = (place: string[]) => place.join(' > ') || 'the file';

const expecting =
  (wanted: string, holds: (value: unknown) => boolean): Check =>
  (value, place) =>
    holds(value) ? undefined : `${named(place)} must be ${wanted}, not ${JSON.stringify(value) ?? 'missing'}`;

const isDay = (value: unknown) => typeof value === 'string' && new Date(value).toJSON()?.slice(0, 10) === value;

const amount = expecting('a number, zero or more', (value) => Number.isFinite(value) && (value as number) >= 0);
const modelId = expecting('a model id', (value) => typeof value === 'string');
const day = expecting('a day such as 2026-09-01', isDay);
const object = expecting('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));

const entries =
  (checkFor: (key: string) => Check, required: readonly string[] = []): Check =>
  (value, place) =>
    object(value, place) ??
    [...Object.keys(value as object), ...required]
      .map((key) => checkFor(key)((value as Record<string, unknown>)[key], [...place, key]))
      .find(Boolean);

function fields(checks: Record<string, Check>, required?: readonly string[]): Check {
  const unknown: Check = (_, place) => `${named(place)} is not one of ${Object.keys(checks).join(', ')}`;
  return entries((key) => (Object.hasOwn(checks, key) ? (checks[key] as Check) : unknown), required);
}

const rates = { input: amount, output: amount, cache_read: amount, cache_write_5m: amount, cache_write_1h: amount };
const terms = {
  ...rates,
  long_context: fields({ above: amount, ...rates }, ['above', ...REQUIRED_RATES]),
  fast: amount,
  us_only: amount,
  regional: amount,
};
const before = entries((key) => (value, place) => day(key, place) ?? fields(terms)(value, place));
const priceFile = fields({
  date: day,
  web_search: amount,
  batch: amount,
  aliases: entries(() => modelId),
  models: entries(() => fields({ ...terms, before })),
});

export const badPriceFile = (path: string, problem: string): Failure =>
  new Failure(`Cannot use the price file ${path}: ${problem}.`);

export function readPriceFile(path: string): PriceFile {
  let content: unknown;
  try {
    // TextDecoder drops the byte order mark that Windows editors add.
    content = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError) throw badPriceFile(path, `it is not JSON (${message})`);
    throw badPriceFile(path, code === 'ENOENT' ? 'there is no such file' : message);
  }
  const problem = priceFile(content, []);
  if (problem) throw badPriceFile(path, problem);
  return content as PriceFile;
}
