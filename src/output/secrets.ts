// Masks secrets in whatever is printed.
import { loneValueIn } from '../model/secrets/exposed.js';
import { hide, MASK, maskText } from '../model/secrets/mask.js';
import { merged } from '../model/secrets/span.js';
import { findTokens } from '../model/secrets/tokens.js';
import { findInUrls } from '../model/secrets/urls.js';

export { MASK, maskText };
export const WITHHELD_COMMAND = '# This command names something masked. Add --show-secrets to see it.';

/** Fields of a report that name a place. A folder called `token=1` is no secret, and a user needs its true name. */
const PATH_FIELD = /^(?:path|project|repository|folder|cwd|source_file)$/;
/** Fields that hold a command to paste, which is shown whole or not at all. */
const PASTE_FIELD = /^(?:advice|paste)$/;

function maskField(name: string, text: string): string {
  if (PATH_FIELD.test(name)) return hide(text, merged([...findTokens(text), ...findInUrls(text)]));
  if (PASTE_FIELD.test(name)) return findTokens(text).length > 0 ? WITHHELD_COMMAND : text;
  // One random word may be all that a token file holds, with nothing to say so.
  return name === 'output' && loneValueIn(text).length > 0 ? MASK : maskText(text);
}

function withStrings<T>(change: (field: string, text: string) => string, value: T, field = ''): T {
  if (typeof value === 'string') return change(field, value) as T;
  if (Array.isArray(value)) return value.map((item) => withStrings(change, item, field)) as T;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withStrings(change, inner, key)])) as T;
}

/** Masks every string in a report's data. This must come before any cutting, which could hide a secret's shape. */
export const mask = <T>(data: T, field = ''): T => withStrings(maskField, data, field);

/** Masks values that are known to be secrets. A folder may be named like a weak password, so places are left alone. */
export function hideValues<T>(data: T, values: string[]): T {
  if (values.length === 0) return data;
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  return withStrings((field, text) => {
    if (PATH_FIELD.test(field) || PASTE_FIELD.test(field)) return text;
    return longestFirst.reduce((shown, value) => shown.replaceAll(value, MASK), text);
  }, data);
}
