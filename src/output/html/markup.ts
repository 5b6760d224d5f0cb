// The only way that text gets into HTML.
import { escapeUTF8 } from 'entities/escape';
import { oneLine, printableWithTabs } from '../cells.js';
import type { Cell } from '../page.js';

export const escaped = (raw: string): string => escapeUTF8(oneLine(raw));

export const escapedLines = (raw: string): string => escapeUTF8(printableWithTabs(raw));

export const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

const MARKS = { command: 'code', prompt: 'strong' };

/** The text of a cell, with its marked part set apart. `escapeText` is one of the two above. */
export function cellMarkup(cell: Cell, text: string, escapeText: (raw: string) => string): string {
  const marked = typeof cell === 'object' ? cell?.marked : undefined;
  const start = marked ? text.indexOf(marked.text) : -1;
  if (!marked || start < 0) return escapeText(text);
  const name = MARKS[marked.as];
  const [before, after] = [text.slice(0, start), text.slice(start + marked.text.length)];
  return `${escapeText(before)}<${name} class="${marked.as}">${escapeText(marked.text)}</${name}>${escapeText(after)}`;
}

/** Sentences mark commands with backticks. */
export const sentence = (raw: string): string => escaped(raw).replace(/`([^`]+)`/g, '<code>$1</code>');
