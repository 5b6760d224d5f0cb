// For screen readers and pipes: one row a line, every value after its name, nothing drawn, cut or wrapped.
import { cellText, oneLine, printable } from '../cells.js';
import type { Block, Table } from '../page.js';

export const toPlain = (blocks: Block[]): string => blocks.map((block) => `${linesOf(block).join('\n')}\n`).join('\n');

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'list':
      return block.items.map(oneLine);
    case 'fields': {
      const lines = block.fields.map(([label, value]) => `${oneLine(label)}: ${printable(cellText(value, 'count'))}`);
      return block.title ? [oneLine(block.title), ...lines] : lines;
    }
    case 'table':
      return [...(block.title ? [oneLine(block.title)] : []), ...block.rows.map((row) => rowLine(block, row))];
    case 'folded':
      return [oneLine(block.summary), ...block.blocks.flatMap((inner) => ['', ...linesOf(inner)])];
    default:
      return [printable(block.text)];
  }
}

function rowLine({ columns }: Table, row: Table['rows'][number]): string {
  const pairs = columns.flatMap(({ title, kind }, index) => {
    const value = kind === 'bar' ? '' : oneLine(cellText(row[index] ?? null, kind));
    return value === '' ? [] : `${title ? `${oneLine(title)}: ` : ''}${value}`;
  });
  return pairs.join('; ');
}
