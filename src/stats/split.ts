// The change in a product, shared out among its factors.
import { range, sort, sum } from 'd3-array';

export interface Factor {
  before: number;
  after: number;
}

const product = (values: number[]) => values.reduce((total, value) => total * value, 1);

// Taking the logarithm of the relative change keeps its precision when the two are almost equal.
function logMean(a: number, b: number): number {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  return low === high ? low : (high - low) / Math.log1p((high - low) / low);
}

/**
 * The log-mean Divisia split: the parts add up to the change, with no remainder and whatever the factors' order.
 * A product that starts or ends at zero owes its whole change to the first factor that is zero.
 */
export function splitChange(factors: Factor[]): number[] {
  const start = product(factors.map(({ before }) => before));
  const end = product(factors.map(({ after }) => after));
  const zero = factors.findIndex(({ before, after }) => before === 0 || after === 0);
  if (zero >= 0) return factors.map((_, index) => (index === zero ? end - start : 0));
  const scale = logMean(start, end);
  return factors.map(({ before, after }) => scale * Math.log(after / before));
}

/** What `splitChange` gives the factor at `index` for each unit that it moves. No factor may be zero. */
export function dollarsPerUnit(factors: Factor[], index: number): number {
  const { before, after } = factors[index] as Factor;
  const start = product(factors.map((factor) => factor.before));
  const end = product(factors.map((factor) => factor.after));
  return logMean(start, end) / logMean(before, after);
}

const factorial = (n: number): number => product(range(1, n + 1));

function subsetsOf<T>(items: readonly T[]): T[][] {
  let subsets: T[][] = [[]];
  for (const item of items) subsets = subsets.flatMap((subset) => [subset, [...subset, item]]);
  return subsets;
}

/**
 * Shapley's split, for causes that are not simply multiplied. Each gets its effect on `valueWith`, averaged over all
 * the orders in which the causes could have come. The parts add up to the change from none of them to all.
 */
export function shareOut<Cause extends string>(causes: readonly Cause[], valueWith: (moved: Cause[]) => number) {
  const shareOf = (cause: Cause) =>
    sum(subsetsOf(causes.filter((other) => other !== cause)), (earlier) => {
      const orders = factorial(earlier.length) * factorial(causes.length - 1 - earlier.length);
      return (orders / factorial(causes.length)) * (valueWith([...earlier, cause]) - valueWith(earlier));
    });
  return Object.fromEntries(causes.map((cause) => [cause, shareOf(cause)])) as Record<Cause, number>;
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
