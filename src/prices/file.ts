// The format of a price file, bundled or the user's, and how the user's is read.
import { readFileSync } from 'node:fs';
import { Failure } from '../failure.js';
import { problemIn } from './check.js';

/** Dollars per million tokens. */
export interface Rates {
  input: number;
  output: number;
  cache_read: number;
  cache_write_5m?: number;
  cache_write_1h?: number;
}

export interface PriceTerms extends Rates {
  /** The rates for a whole request whose input, cached or not, is above that many tokens. */
  long_context?: Rates & { above: number };
  /** Multipliers: fast mode, inference kept in the US, a cloud's regional endpoint. */
  fast?: number;
  us_only?: number;
  regional?: number;
}

export interface ModelPrice extends PriceTerms {
  /** What was different before each UTC day. */
  before?: Record<string, Partial<PriceTerms>>;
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

export const badPriceFile = (path: string, problem: string): Failure =>
  new Failure(`Cannot use the price file ${path}: ${problem}.`);

/** JSON.parse counts characters from the start of the text, which no editor shows. */
const withLine = (message: string, text: string): string =>
  message.replace(/(?: in JSON)? at position (\d+).*/, (_, position) => {
    const lines = text.slice(0, Number(position)).split('\n');
    return ` at line ${lines.length}, column ${(lines.at(-1) ?? '').length + 1}`;
  });

export function readPriceFile(path: string): PriceFile {
  let text = '';
  let content: unknown;
  try {
    // TextDecoder drops the byte order mark that Windows editors add.
    text = new TextDecoder().decode(readFileSync(path));
    content = JSON.parse(text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError) throw badPriceFile(path, `it is not JSON in UTF-8 (${withLine(message, text)})`);
    throw badPriceFile(path, code === 'ENOENT' ? 'there is no such file' : message);
  }
  const problem = problemIn(content);
  if (problem) throw badPriceFile(path, problem);
  return content as PriceFile;
}
