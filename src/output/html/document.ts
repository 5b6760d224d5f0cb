// A page as one HTML file that needs no script and no network.
import { cellText, isNumeric, oneLine } from '../cells.js';
import type { Block, Table } from '../page.js';
import { STYLE } from './style.js';

export interface Figure {
  type: 'figure';
  title: string;
  caption?: string;
  /** SVG markup. */
  chart: string;
  /** The chart's numbers. */
  data: Table | false;
  /** The table is long, so it opens on a click. */
  folded?: boolean;
}

export type HtmlPage = (Block | Figure | false)[];

/** Should a name ever get past the escaping, the browser still runs and fetches nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const escaped = (raw: string) => oneLine(raw).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const element = (name: string, text: string, attributes = '') => `<${name}${attributes}>${escaped(text)}</${name}>`;

function tableHtml({ columns, rows }: Table): string {
  const line = (tag: 'th' | 'td', texts: string[]) => {
    const cells = columns.map(({ kind }, index) =>
      element(tag, texts[index] ?? '', ` class="${isNumeric(kind) ? 'number' : kind}"`),
    );
    return `<tr>${cells.join('')}</tr>`;
  };
  const titles = columns.map(({ title }) => title);
  const body = rows.map((row) => columns.map(({ kind }, index) => cellText(row[index] ?? null, kind)));
  return `<div class="table"><table>
<thead>${line('th', titles)}</thead>
<tbody>
${body.map((texts) => line('td', texts)).join('\n')}
</tbody></table></div>`;
}

function figureHtml({ title, caption, chart, data, folded }: Figure): string {
  const numbers = data ? tableHtml(data) : '';
  return `<figure>
<figcaption>${element('strong', title)} ${escaped(caption ?? '')}</figcaption>
<div class="chart" role="img" aria-label="${escaped(title)}: a chart of the table that follows">${chart}</div>
${folded ? `<details>${element('summary', `${title}, as a table`)}${numbers}</details>` : numbers}
</figure>`;
}

function blockHtml(block: Block | Figure): string {
  switch (block.type) {
    case 'figure':
      return figureHtml(block);
    case 'table':
      return tableHtml(block);
    case 'list':
      return `<ul>${block.items.map((item) => element('li', item)).join('')}</ul>`;
    case 'heading':
      return element('h2', block.text);
    case 'fields':
      return block.fields.map(([label, value]) => element('p', `${label}: ${cellText(value, 'count')}`)).join('');
    default:
      return element('p', block.text, ` class="${block.type}"`);
  }
}

export const toHtml = (title: string, page: HtmlPage): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element('title', title)}
<style>${STYLE}</style>
</head>
<body>
<main>
${element('h1', title)}
${page.flatMap((block) => (block ? blockHtml(block) : [])).join('\n')}
</main>
</body>
</html>
`;
