// The format is undocumented, so no field is trusted to be there or to have its usual type.

export type Json = Record<string, unknown>;

/** A record that cannot be used. It is stored as a problem, and the rest of the file is read. */
export class BadRecord extends Error {}

const NOTHING: Json = Object.freeze({});
const ISO_UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const YEAR_10000 = Date.UTC(10000, 0);

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const object = (value: unknown): Json => (isObject(value) ? value : NOTHING);
export const objects = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const text = (value: unknown): string | null => (typeof value === 'string' && value !== '' ? value : null);
export const texts = (value: unknown): string[] => (Array.isArray(value) ? value.filter(text) : []);
export const integer = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) ? (value as number) : undefined;

/** Milliseconds since 1970, from an ISO time or a number. */
export function instant(value: unknown): number | null {
  const ms = typeof value === 'string' ? Date.parse(value) : value;
  return typeof ms === 'number' && ms >= 0 && ms < YEAR_10000 ? Math.trunc(ms) : null;
}

/** One spelling for times, so that they sort as text. */
export function time(value: unknown, ms = instant(value)): string | null {
  if (ms === null) return null;
  return typeof value === 'string' && ISO_UTC.test(value) ? value : new Date(ms).toISOString();
}

/** The text of a message's or a result's content, which is a string or a list of blocks. */
export function contentTexts(content: unknown): string[] {
  return typeof content === 'string' ? [content] : objects(content).flatMap((block) => text(block.text) ?? []);
}

export function detailJson(detail: object): string | null {
  const json = JSON.stringify(detail);
  return json === '{}' ? null : json;
}
