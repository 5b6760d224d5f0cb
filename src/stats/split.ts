// The change in a product, shared out among its factors.
import { range, sort, sum } from 'd3-array';

export interface Factor {
  before: number;
  after: number;
}

const product = (values: number[]) => values.reduce((total, value) => total * value, 1);

// Taking the logarithm of the relative change keeps its precision when the two are almost equal.
const logMean = (a: number, b: number) => (a === b ? a : (b - a) / Math.log1p((b - a) / a));

/**
 * The log-mean Divisia split: the parts add up to the change, with no remainder and whatever the factors' order.
 * A product that starts or ends at zero owes its whole change to the first factor that is zero.
 */
export function splitChange(factors: Factor[]): number[] {
  const start = product(factors.map(({ before }) => before));
  const end = product(factors.map(({ after }) => after));
  const zero = factors.findIndex(({ before, after }) => before === 0 || after === 0);
  if (zero >= 0) return factors.map((_, index) => (index === zero ? end - start : 0));
  const scale = logMean(Math.min(start, end), Math.max(start, end));
  return factors.map(({ before, after }) => scale * Math.log(after / before));
}

/** Whole numbers near `parts` that add up to `total`: the parts that rounding hurt most take the difference. */
export function roundToTotal(parts: number[], total: number): number[] {
  const rounded = parts.map(Math.round);
  const missing = total - sum(rounded);
  const step = Math.sign(missing);
  const loss = (index: number) => step * ((parts[index] as number) - (rounded[index] as number));
  const adjusted = new Set(sort(range(parts.length), (index) => -loss(index)).slice(0, Math.abs(missing)));
  return rounded.map((part, index) => part + (adjusted.has(index) ? step : 0));
}
