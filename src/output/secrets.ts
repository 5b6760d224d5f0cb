// Masks secrets in whatever is printed. docs/masking.md lists the kinds. Each finder takes linear time.
import { findAssigned } from './secrets/assignments.js';
import { findInCommands } from './secrets/commands.js';
import { findInPhrases } from './secrets/phrases.js';
import { findPrivateKeys } from './secrets/private-keys.js';
import { merged, type TextSpan } from './secrets/span.js';
import { findTokens } from './secrets/tokens.js';
import { findInUrls } from './secrets/urls.js';

export const MASK = '[masked]';
export const WITHHELD_COMMAND = '# This command names something masked. Add --show-secrets to see it.';

const FINDERS = [findTokens, findPrivateKeys, findInUrls, findInPhrases, findAssigned, findInCommands];
/** Most values in a report are ids, dates and plain paths, in which nothing but a token could hide. */
const HAS_SYNTAX = /[\s=>(]|:\/\/|:\D/;
/** Fields of a report that name a place. A folder called `token=1` is no secret, and a user needs its true name. */
const PATH_FIELD = /^(?:path|project|repository|folder|cwd|source_file)$/;
/** Fields that hold a command to paste, which is shown whole or not at all. */
const PASTE_FIELD = /^(?:advice|paste)$/;

/** Where the secrets are, in order and without overlap. */
function findSecrets(text: string): TextSpan[] {
  return merged(HAS_SYNTAX.test(text) ? FINDERS.flatMap((find) => find(text)) : findTokens(text));
}

function hide(text: string, secrets: TextSpan[]): string {
  let shown = '';
  let position = 0;
  for (const { start, end } of secrets) {
    shown += text.slice(position, start) + MASK;
    position = end;
  }
  return shown + text.slice(position);
}

export const maskText = (text: string): string => hide(text, findSecrets(text));

function maskField(name: string, text: string): string {
  if (PATH_FIELD.test(name)) return hide(text, merged([...findTokens(text), ...findInUrls(text)]));
  if (PASTE_FIELD.test(name)) return findTokens(text).length > 0 ? WITHHELD_COMMAND : text;
  return maskText(text);
}

/** Masks every string in a report's data. This must come before any cutting, which could hide a secret's shape. */
export function mask<T>(value: T, field = ''): T {
  if (typeof value === 'string') return maskField(field, value) as T;
  if (Array.isArray(value)) return value.map((item) => mask(item, field)) as T;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mask(inner, key)])) as T;
}
