// A page as one HTML file that needs no script and no network.
import { cellText } from '../cells.js';
import { type DiffRole, diffLines } from '../diff-lines.js';
import type { Block, Table } from '../page.js';
import { cellMarkup, element, escaped, escapedLines, sentence } from './markup.js';
import { STYLE } from './style.js';
import { tableHtml } from './table.js';

export interface Figure {
  type: 'figure';
  title: string;
  caption?: string;
  /** SVG markup. */
  chart: string;
  /** The same chart drawn about 350 pixels wide, for phones. Without it, the wide one is shrunk. */
  narrowChart?: string;
  /** The chart's numbers. */
  data: Table | false;
  /** The table is long, so it opens on a click. */
  folded?: boolean;
}

export type HtmlPage = (Block | Figure | false)[];

/** Should a name ever get past the escaping, the browser still runs and fetches nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const DIFF_ELEMENTS: Record<DiffRole, string> = { added: 'ins', removed: 'del', place: 'b', unchanged: 'span' };

const foldedHtml = (summary: string, content: string) =>
  `<details><summary>${sentence(summary)}</summary>\n${content}\n</details>`;

function figureHtml({ title, caption, chart, narrowChart, data, folded }: Figure): string {
  const numbers = data ? tableHtml(data) : '';
  const drawings = narrowChart
    ? `<div class="on-wide">${chart}</div><div class="on-narrow">${narrowChart}</div>`
    : chart;
  return `<figure>
<figcaption>${element('strong', title)} ${escaped(caption ?? '')}</figcaption>
<div class="chart" role="img" aria-label="${escaped(title)}: a chart of the table that follows">${drawings}</div>
${folded ? foldedHtml(`${title}, as a table`, numbers) : numbers}
</figure>`;
}

function diffHtml(diff: string): string {
  const lines = diffLines(diff.replaceAll('\r\n', '\n')).map(({ line, role }) => {
    const name = DIFF_ELEMENTS[role];
    return `<${name}>${escapedLines(line)}\n</${name}>`;
  });
  return `<pre class="diff"><code>${lines.join('')}</code></pre>`;
}

function fieldsHtml({ title, fields }: Extract<Block, { type: 'fields' }>): string {
  const pairs = fields.map(
    ([label, value]) => `${element('dt', label)}<dd>${cellMarkup(value, cellText(value, 'count'), escapedLines)}</dd>`,
  );
  return `${title ? element('h3', title) : ''}<dl>${pairs.join('\n')}</dl>`;
}

function blockHtml(block: Block | Figure): string {
  switch (block.type) {
    case 'lead':
    case 'text':
      return `<p class="${block.type}">${sentence(block.text)}</p>`;
    case 'heading':
      return `<h2>${sentence(block.text)}</h2>`;
    case 'subheading':
      return `<h3>${sentence(block.text)}</h3>`;
    case 'quote':
      return `<blockquote>${escapedLines(block.text)}</blockquote>`;
    case 'code':
      return `<pre><code>${escapedLines(block.text)}</code></pre>`;
    case 'diff':
      return diffHtml(block.text);
    case 'list':
      return `<ul>${block.items.map((item) => `<li>${sentence(item)}</li>`).join('')}</ul>`;
    case 'fields':
      return fieldsHtml(block);
    case 'table':
      return `${block.title ? `<h3>${sentence(block.title)}</h3>` : ''}${tableHtml(block)}`;
    case 'figure':
      return figureHtml(block);
    case 'folded':
      return foldedHtml(block.summary, block.blocks.map(blockHtml).join('\n'));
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
