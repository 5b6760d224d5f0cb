// How the inflation and cost pages write amounts, and what they say of dollars.
import { plural, usd } from './words.js';

export const dollars = (value: number | null): string => (value === null ? 'unpriced' : usd(value));

export const signedDollars = (value: number): string => `${value >= 0.005 ? '+' : ''}${usd(value)}`;

const cents = (value: number | null) => Math.round(Number((value ?? 0).toFixed(2)) * 100);

/** Between the amounts as they are printed, so that a reader's own subtraction agrees. */
export const centsBetween = (before: number | null, after: number | null): number => cents(after) - cents(before);

export const tenths = (value: number): string => value.toFixed(1);

export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;

export function priceNote(prices: { date: string; overridden: boolean }, lowerBoundTurns: number): string {
  const own = prices.overridden ? ', with the changes in your price file' : '';
  const lowerBound =
    lowerBoundTurns > 0
      ? ` Output, and so cost, is a lower bound: no final count was recorded for ${plural(lowerBoundTurns, 'turn')}.`
      : '';
  return `Dollars are API list prices of ${prices.date}${own}; subscribers do not pay them.${lowerBound}`;
}
