import { stringify } from 'csv-stringify/sync';
import { printableWithTabs } from '../cells.js';

// Some spreadsheets skip white space before they look for a formula.
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function inert(raw: string): string {
  const text = printableWithTabs(raw);
  return FORMULA.test(text) || text.startsWith('\t') ? `'${text}` : text;
}

export function toCsv(rows: object[], names = [...new Set(rows.flatMap(Object.keys))]): string {
  const cell = (value: unknown) =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : (value ?? null);
  const records = rows.map((row) => names.map((name) => cell((row as Record<string, unknown>)[name])));
  return names.length === 0 ? '' : stringify([names, ...records], { cast: { string: inert, boolean: String } });
}
