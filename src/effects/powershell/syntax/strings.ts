// Quoted strings, here-strings and bare words. PowerShell takes curly quotes for straight ones.
import type { Scanner } from './scanner.js';
import { parseStatementsUntil } from './statements.js';
import type { Expression } from './tree.js';

export const VARIABLE = /\$(?:\{[^}]{1,256}\}|(?:\w+:(?=\w))?[\p{L}\d_]+|[$?^])/uy;
export const STRING_START = /@["'][ \t]*\r?\n|["'“”„‘’‚‛]/y;

const ESCAPES: Record<string, string> = { 0: '\0', a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** One kind of text in which variables are filled in. */
interface Expandable {
  plain: RegExp;
  end: RegExp;
}

const DOUBLE_QUOTED: Expandable = { plain: /[^$`"“”„]+/y, end: /["“”„](?!["“”„])/y };
const HERE_STRING: Expandable = { plain: /[^$`\r\n]+|[\r\n]/y, end: /\r?\n"@/y };
const BARE_WORD: Expandable = { plain: /[^\s$`"'“”„‘’‚‛(){};,|&]+/y, end: /(?=[\s(){};,|&]|`\r?\n|$)/y };

export const literal = (value: string | number): Expression => ({ type: 'literal', value });

export const variableOf = (token: string): Expression => ({
  type: 'variable',
  name: token.replace(/^[$@]\{?|\}$/g, '').toLowerCase(),
});

export function parseString(scanner: Scanner): Expression {
  const opening = scanner.expect(STRING_START);
  if (opening.startsWith('@')) {
    if (scanner.take(opening[1] === '"' ? /"@/y : /'@/y)) return literal('');
    if (opening[1] === '"') return parseExpandable(scanner, HERE_STRING);
    return literal(scanner.expect(/[\s\S]*?\r?\n'@/y).replace(/\r?\n'@$/, ''));
  }
  if (/["“”„]/.test(opening)) return parseExpandable(scanner, DOUBLE_QUOTED);
  let text = '';
  for (;;) {
    text += scanner.expect(/[^'‘’‚‛]*['‘’‚‛]/y).slice(0, -1);
    const doubled = scanner.take(/['‘’‚‛]/y);
    if (doubled === undefined) return literal(text);
    text += doubled;
  }
}

/** A command's name or argument without quotes around it, although it may have quoted parts: `--name="a b"`. */
export function parseBareWord(scanner: Scanner): Expression {
  if (scanner.peek(BARE_WORD.end) !== undefined) scanner.fail();
  return parseExpandable(scanner, BARE_WORD);
}

function parseExpandable(scanner: Scanner, kind: Expandable): Expression {
  const parts: Expression[] = [];
  while (scanner.take(kind.end) === undefined) {
    const part = parsePart(scanner, kind);
    const last = parts.at(-1);
    if (part.type === 'literal' && last?.type === 'literal') last.value = `${last.value}${part.value}`;
    else parts.push(part);
  }
  const [first = literal('')] = parts;
  return parts.length <= 1 && first.type === 'literal' ? first : { type: 'template', parts };
}

function parsePart(scanner: Scanner, kind: Expandable): Expression {
  const plain = scanner.take(kind.plain);
  if (plain !== undefined) return literal(plain);
  const escaped = scanner.take(/`[\s\S]/y)?.[1];
  if (escaped !== undefined) return literal(ESCAPES[escaped] ?? escaped);
  if (scanner.take(/\$\(/y)) return { type: 'group', body: parseStatementsUntil(scanner, /\)/y), isList: false };
  const variable = scanner.take(VARIABLE);
  if (variable !== undefined) return variableOf(variable);
  if (scanner.take(/\$/y)) return literal('$');
  // What is left is a quote: doubled inside a string, or the start of a string inside a word.
  return kind === BARE_WORD ? parseString(scanner) : literal(scanner.expect(/["“”„]{2}/y).slice(1));
}
