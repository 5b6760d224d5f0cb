// Numbers and names as reports write them.
import { formatLocale } from 'd3-format';

// `Intl` would do as well, but takes longer to load than a short report takes to run.
const { format } = formatLocale({ decimal: '.', thousands: ',', grouping: [3], currency: ['$', ''], minus: '-' });
const threeDigits = format('.3~s');

export const count: (value: number) => string = format(',d');

export const usd: (value: number) => string = format('$,.2f');

/** As in 12.3k, 4.56M and 7B. The metric system's G is written B, for billion. */
export const abbreviate = (value: number): string =>
  Math.abs(value) < 10_000 ? count(value) : threeDigits(value).replace('G', 'B');

/** A share that is not quite none or all never rounds to 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  return share < 1 && share >= 0.995 ? '>99%' : `${Math.round(share * 100)}%`;
}

export const plural = (n: number, one: string, many = `${one}s`): string => `${count(n)} ${n === 1 ? one : many}`;

export const duration = (seconds: number): string =>
  seconds < 120 ? plural(Math.round(seconds), 'second') : plural(Math.round(seconds / 60), 'minute');

/** As in "a, b and 3 more". */
export function someOf(names: string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${count(names.length - most)} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Ids match by prefix, so this much can be typed back. */
export const shortId = (id: string): string => id.slice(0, 8);
