// The values of a query's `:names`.
import type { Filter } from '../../archive/queries.js';
import { UsageError } from '../../failure.js';

type Parameters = Record<string, string | number | bigint | null>;

/** From the values of --param. */
export function parseParameters(pairs: string[]): Parameters {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, name, value] = /^[:@$]?(\w+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined || value === undefined) throw new UsageError(`--param "${pair}": write it as name=value.`);
      return [name, numberOrText(value)];
    }),
  );
}

/** A number only if it would print as it was typed, so that `007` stays text. */
function numberOrText(text: string): string | number | bigint {
  // The driver binds a plain number as a real, which would not equal the same digits in a text column.
  if (/^-?\d+$/.test(text)) return String(BigInt.asIntN(64, BigInt(text))) === text ? BigInt(text) : text;
  const number = Number(text);
  return Number.isFinite(number) && String(number) === text ? number : text;
}

export interface ParameterSources {
  given: Parameters;
  /** For the names that may be left out. */
  defaults: Parameters;
}

/**
 * An option that the query does not use is refused: it would look like a filter and be none.
 * `code` is the query without its literals and comments.
 */
export function bindParameters(code: string, filter: Filter, { given, defaults }: ParameterSources): Parameters {
  const used = new Set([...code.matchAll(/(?<!\w)[:@$]([a-z_]\w*)/gi)].map(([, name]) => name as string));
  for (const [name, value] of Object.entries(filter)) {
    if (value !== null && !used.has(name))
      throw new UsageError(`--${name} has no effect, since the query does not use :${name}.`);
  }
  const unused = Object.keys(given).find((name) => !used.has(name));
  if (unused) throw new UsageError(`--param ${unused} has no effect, since the query does not use :${unused}.`);
  const values = { ...defaults, ...filter, ...given };
  const missing = [...used].find((name) => !Object.hasOwn(values, name));
  if (missing) throw new UsageError(`The query needs a value for :${missing}. Add --param ${missing}=VALUE.`);
  return values;
}
