import { cellText, isNumeric, oneLine, printableWithTabs } from '../cells.js';
import type { Block, Table } from '../page.js';

export function toMarkdown(blocks: Block[], title?: string): string {
  const parts = blocks.map(linesOf);
  if (title !== undefined) parts.unshift([`# ${escaped(title)}`]);
  return parts.map((lines) => `${lines.join('\n')}\n`).join('\n');
}

const MARKUP = /[\\`*[\]<>|&~]/g;
/** An underscore inside a word is no emphasis. */
const EMPHASIS = /(?<![^\W_])_|_(?![^\W_])/g;
/** GitHub turns a bare address into a link. */
const ADDRESS = /:(?=\/\/)|(?<=\bwww)\./gi;
/** What would start a heading, a list or a rule, or underline the line above. */
const LINE_MARK = /^(?:[#+]|-(?=[-\s]|$)|=(?==*$))|(?<=^\d+)[.)](?=\s|$)/;
/** Sentences mark commands with backticks. Only what is harmless both inside and outside a code span stays so. */
const COMMAND = /(`[\w ./=:,'"+-]+`)/;

/** Text from transcripts stays text: no link, image or tag. */
const escaped = (raw: string) =>
  [MARKUP, EMPHASIS, ADDRESS, LINE_MARK].reduce((text, mark) => text.replace(mark, '\\$&'), oneLine(raw));

const sentence = (raw: string) =>
  raw
    .trim()
    .split(COMMAND)
    .map((part, index) => (index % 2 ? part : part.replace(/\S(?:.*\S)?/s, escaped).replace(/\s+/g, ' ')))
    .join('');

/** The fence is longer than any run of backticks in the text, which therefore cannot close it. */
function fenced(raw: string, language: string): string[] {
  const text = printableWithTabs(raw);
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return [fence + language, text, fence];
}

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'lead':
      return [`**${sentence(block.text)}**`];
    case 'heading':
      return [`## ${sentence(block.text)}`];
    case 'text':
      return [sentence(block.text)];
    case 'code':
      return fenced(block.text, 'text');
    case 'diff':
      return fenced(block.text, 'diff');
    case 'subheading':
      return [`### ${sentence(block.text)}`];
    case 'quote':
      // Two spaces at the end of a line keep its line break.
      return block.text.split(/\r?\n/).map((line) => `> ${escaped(line)}  `);
    case 'folded':
      return [`### ${sentence(block.summary)}`, ...block.blocks.flatMap((inner) => ['', ...linesOf(inner)])];
    case 'list':
      return block.items.map((item) => `- ${sentence(item)}`);
    case 'fields': {
      const items = block.fields.map(([label, value]) => `- ${escaped(label)}: ${escaped(cellText(value, 'count'))}`);
      return block.title ? [`### ${escaped(block.title)}`, '', ...items] : items;
    }
    case 'table':
      return [...(block.title ? [`### ${sentence(block.title)}`, ''] : []), ...tableLines(block)];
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
