// Brace expansion works on the source text, before any other expansion.
import { parse, type Word } from 'unbash';
import { UNKNOWN } from '../trace/text.js';

export const MAX_SEQUENCE = 500;
const SEQUENCE = /^(-?\d+|[A-Za-z])\.\.(-?\d+|[A-Za-z])(?:\.\.-?(\d+))?$/;

/** The words that the first brace expression in `word` stands for, or null if it has none. */
export function expandFirstBraces(word: Word): Word[] | null {
  const braces = word.parts?.find((part) => part.type === 'BraceExpansion');
  if (!braces) return null;
  const inner = braces.text.slice(1, -1);
  const choices = sequenceOf(inner) ?? splitAtCommas(inner);
  if (!choices) return null;
  const before = word.text.slice(0, braces.pos - word.pos);
  const after = word.text.slice(braces.end - word.pos);
  const command = parse(`: ${choices.map((choice) => before + choice + after).join(' ')}`).commands[0]?.command;
  return command?.type === 'Command' ? command.args.filter((argument) => argument.type === 'Word') : null;
}

/** The numbers from `first` to `last`, or null when there are too many to follow one by one. */
export function numbersBetween(first: number, last: number, step: number): number[] | null {
  const length = Math.max(0, Math.floor((last - first) / step) + 1);
  return length <= MAX_SEQUENCE ? Array.from({ length }, (_, index) => first + index * step) : null;
}

function sequenceOf(inner: string): string[] | null {
  const [, first = '', last = '', step] = SEQUENCE.exec(inner) ?? [];
  if (!first) return null;
  const isLetters = Number.isNaN(Number(first));
  const [from, to] = isLetters ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(first), Number(last)];
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  const numbers = numbersBetween(from, to, (Number(step) || 1) * (to < from ? -1 : 1));
  return numbers?.map((n) => (isLetters ? `\\${String.fromCharCode(n)}` : `${n}`.padStart(width, '0'))) ?? [UNKNOWN];
}

function splitAtCommas(inner: string): string[] | null {
  const choices = [''];
  let depth = 0;
  for (const [token] of inner.matchAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|./gs)) {
    if (token === '{') depth++;
    if (token === '}') depth--;
    if (token === ',' && depth === 0) choices.push('');
    else choices[choices.length - 1] += token;
  }
  return choices.length > 1 ? choices : null;
}
