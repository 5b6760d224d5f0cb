// Times are ISO 8601 in UTC, so they compare as text.

/** Later than any time that a record can have. */
export const END_OF_TIME = '9999-12-31T23:59:59.999Z';

export const DAY_MS = 24 * 60 * 60 * 1000;

export const later = (ts: string, ms: number): string => new Date(Date.parse(ts) + ms).toISOString();

export const earliest = (a: string, b: string): string => (a < b ? a : b);

export const latest = (a: string, b: string): string => (a > b ? a : b);
