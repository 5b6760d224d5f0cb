import { cellText, isNumeric, oneLine, printable } from './cells.js';
import type { Block, Table } from './page.js';

export const toMarkdown = (blocks: Block[]): string =>
  blocks.map((block) => `${linesOf(block).join('\n')}\n`).join('\n');

/** Names from transcripts stay text: no link, image or tag. An underscore inside a word is no emphasis. */
const escaped = (raw: string) => oneLine(raw).replace(/[\\`*[\]<>|&~]|(?<![^\W_])_|_(?![^\W_])|^[#+]/g, '\\$&');

/** Sentences mark commands with backticks. Only what is harmless both inside and outside a code span stays so. */
const sentence = (raw: string) =>
  raw
    .split(/(`[\w ./=:,-]+`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/\S(?:.*\S)?/s, escaped)))
    .join('')
    .replaceAll('\n', ' ');

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'lead':
      return [`**${sentence(block.text)}**`];
    case 'heading':
      return [`## ${sentence(block.text)}`];
    case 'text':
      return [sentence(block.text)];
    case 'code':
      return [printable(block.text).replace(/^/gm, '    ')];
    case 'list':
      return block.items.map((item) => `- ${sentence(item)}`);
    case 'fields': {
      const items = block.fields.map(([label, value]) => `- ${escaped(label)}: ${escaped(cellText(value, 'count'))}`);
      return block.title ? [`### ${escaped(block.title)}`, '', ...items] : items;
    }
    case 'table':
      return tableLines(block);
  }
}

function tableLines({ columns, rows }: Table): string[] {
  const shown = [...columns.entries()].filter(([, column]) => column.kind !== 'bar');
  return [
    shown.map(([, column]) => escaped(column.title)),
    shown.map(([, column]) => (isNumeric(column.kind) ? '---:' : '---')),
    ...rows.map((row) => shown.map(([index, column]) => escaped(cellText(row[index] ?? null, column.kind)))),
  ].map((cells) => `| ${cells.join(' | ')} |`);
}
