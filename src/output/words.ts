// Numbers and names as reports write them.

export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(?:\d{3})+$)/g, ',');

export function abbreviate(value: number): string {
  const size = Math.abs(value);
  if (size < 10_000) return count(value);
  const [divisor, suffix] = size < 999_500 ? [1e3, 'k'] : size < 999_500_000 ? [1e6, 'M'] : [1e9, 'B'];
  return `${Number((value / divisor).toPrecision(3))}${suffix}`;
}

/** A share that is not quite none or all never rounds to 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  return share < 1 && share >= 0.995 ? '>99%' : `${Math.round(share * 100)}%`;
}

export function usd(value: number): string {
  const [dollars, cents] = Math.abs(value).toFixed(2).split('.');
  return `${value <= -0.005 ? '-' : ''}$${count(Number(dollars))}.${cents}`;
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
