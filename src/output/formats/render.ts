import type { Zone } from '../../model/time/zone.js';
import { printableJson } from '../cells.js';
import { blocksOf, type Page } from '../page.js';
import type { Screen } from './terminal.js';

export const FORMATS = ['table', 'plain', 'json', 'csv', 'md'] as const;
export type Format = (typeof FORMATS)[number];

/** The ways to show one kind of data, besides JSON. */
export interface Presentation<Data> {
  page(data: Data, zone: Zone): Page;
  /** The name of the document, for HTML and Markdown. */
  title?(data: Data): string;
  /** By default the data's `rows`. */
  csv?(data: Data): { rows: object[]; names?: string[] };
}

/** Each format's libraries are loaded only when it is asked for. */
export async function render<Data extends object>(
  data: Data,
  shown: Presentation<Data>,
  format: Format | 'html',
  screen: Screen,
  zone: Zone,
): Promise<string> {
  if (format === 'json') return `${printableJson(JSON.stringify(data, null, 2))}\n`;
  if (format === 'csv') {
    const { rows, names } = shown.csv?.(data) ?? { rows: 'rows' in data ? (data.rows as object[]) : [data] };
    return (await import('./csv.js')).toCsv(rows, names);
  }
  const blocks = blocksOf(shown.page(data, zone));
  const title = shown.title?.(data);
  if (format === 'html') return (await import('../html/document.js')).toHtml(title ?? 'ccsleuth', blocks);
  if (format === 'plain') return (await import('./plain.js')).toPlain(blocks);
  if (format === 'md') return (await import('./markdown.js')).toMarkdown(blocks, title);
  return (await import('./terminal.js')).toTerminal(blocks, screen);
}
