import { cellText, oneLine, printable } from '../cells.js';
import { diffLines } from '../diff-lines.js';
import { type Block, type Cell, subheading, type Table } from '../page.js';
import { widthOf, wrap } from '../width.js';
import type { Paint } from './terminal-table.js';

export interface Screen {
  width: number;
  colour: boolean;
}

const [BOLD, DIM, RED, GREEN, YELLOW] = [1, 2, 31, 32, 33];
const STYLES: Record<string, number> = {
  bold: BOLD,
  header: BOLD,
  rule: DIM,
  unsafe: RED,
  safe: GREEN,
  repaired: GREEN,
  uncertain: YELLOW,
  removed: RED,
  added: GREEN,
  place: DIM,
};

export async function toTerminal(blocks: Block[], { width, colour }: Screen): Promise<string> {
  const paint: Paint = (text, style) =>
    colour && Object.hasOwn(STYLES, style) ? text.replace(/.+/g, `\x1b[${STYLES[style]}m$&\x1b[0m`) : text;
  const linesOf = async (block: Block): Promise<string[]> => {
    switch (block.type) {
      case 'lead':
      case 'heading':
      case 'subheading':
        return wrap(printable(block.text), width).map((line) => paint(line, 'bold'));
      case 'text':
        return wrap(printable(block.text), width);
      case 'code':
        return [printable(block.text).replace(/^/gm, '  ')];
      case 'quote':
        return wrap(printable(block.text), width - 2).map((line) => `> ${line}`.trimEnd());
      case 'diff':
        return diffLines(printable(block.text)).map(({ line, role }) => `  ${paint(line, role)}`);
      case 'folded':
        return [await textOf([subheading(block.summary), ...block.blocks])];
      case 'list':
        return block.items.flatMap((item) => hanging('- ', item, width));
      case 'fields': {
        const title = block.title ? wrap(oneLine(block.title), width).map((line) => paint(line, 'bold')) : [];
        return [...title, ...fieldLines(block.fields, block.title ? '  ' : '', width)];
      }
      case 'table':
        // Only a page with a table pays for loading its library.
        return (await import('./terminal-table.js')).tableLines(block, width, paint) ?? stacked(block, width);
    }
  };
  const textOf = async (some: Block[]): Promise<string> =>
    (await Promise.all(some.map(linesOf))).map((lines) => lines.join('\n')).join('\n\n');
  return blocks.length === 0 ? '' : `${await textOf(blocks)}\n`;
}

function hanging(label: string, text: string, width: number): string[] {
  const indent = widthOf(label);
  // With too little room beside the label, the text goes under it.
  if (width - indent < 20 && indent > 2) return [...wrap(label.trimEnd(), width), ...hanging('  ', text, width)];
  return wrap(printable(text), width - indent).map((line, index) =>
    `${index ? ' '.repeat(indent) : label}${line}`.trimEnd(),
  );
}

function fieldLines(fields: [string, Cell][], indent: string, width: number): string[] {
  const labels = fields.map(([label]) => oneLine(label));
  const widest = Math.max(...labels.map(widthOf));
  return fields.flatMap(([, value], index) => {
    const label = labels[index] as string;
    return hanging(
      `${indent}${label}${' '.repeat(widest - widthOf(label) + 2)}`,
      cellText(value, 'count', 'short'),
      width,
    );
  });
}

/** A table that is too wide, as one group of fields a row. */
function stacked({ title, columns, rows }: Table, width: number): string[] {
  const lines = rows.flatMap((row, position) => {
    const fields = columns.flatMap(({ title, kind }, index): [string, Cell][] =>
      kind === 'bar' ? [] : [[title, cellText(row[index] ?? null, kind, 'short')]],
    );
    return [...(position > 0 ? [''] : []), ...fieldLines(fields, '', width)];
  });
  return title === undefined ? lines : [...wrap(oneLine(title), width), ...lines];
}
