// The only way that text gets into HTML.
import { escapeUTF8 } from 'entities/escape';
import { oneLine, printableWithTabs } from '../cells.js';

export const escaped = (raw: string): string => escapeUTF8(oneLine(raw));

export const escapedLines = (raw: string): string => escapeUTF8(printableWithTabs(raw));

export const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

/** Sentences mark commands with backticks. */
export const sentence = (raw: string): string => escaped(raw).replace(/`([^`]+)`/g, '<code>$1</code>');
