import type { Cell, ColumnKind } from './page.js';
import { abbreviate, count, percent, usd } from './words.js';

// Controls, line and paragraph separators, the marks that reorder text, and halves of surrogate pairs.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from a transcript must never control the terminal. Line breaks are kept. */
export function printable(raw: string): string {
  return raw
    .replaceAll('\r\n', '\n')
    .replace(UNPRINTABLE, (found) => (found === '\n' ? found : found === '\t' ? '  ' : escapeOf(found)));
}

/** For code and patches, which depend on their tabs. */
export const printableWithTabs = (raw: string): string => raw.split('\t').map(printable).join('\t');

/** The same for JSON text, where an escape keeps the value as it was. */
export const printableJson = (json: string): string =>
  json.replace(UNPRINTABLE, (found) => (found === '\n' ? found : escapeOf(found)));

export const oneLine = (raw: string): string =>
  printable(raw)
    .split('\n')
    .map((line) => line.trim())
    .join(' ');

export const isNumeric = (kind: ColumnKind): boolean => ['count', 'number', 'percent', 'usd'].includes(kind);

/** A cell's text, still unescaped. */
export function cellText(cell: Cell, kind: ColumnKind, form: 'full' | 'short' | 'shortest' = 'full'): string {
  if (cell === null) return '';
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'object') return form === 'full' ? cell.full : cell.short;
  if (kind === 'percent') return percent(cell);
  if (kind === 'usd') return usd(cell);
  if (kind === 'count') return form === 'shortest' ? abbreviate(cell) : count(cell);
  return String(cell);
}
