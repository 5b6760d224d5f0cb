// Expressions, from the loosest operator down to single values.
import type { Scanner } from './scanner.js';
import { parseBlock, parseStatement, parseStatementsUntil } from './statements.js';
import { literal, parseString, STRING_START, VARIABLE, variableOf } from './strings.js';
import type { Expression } from './tree.js';

export const NUMBER = /(0x[\da-f]+|(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)[ld]?([kmgtp]b)?(?!\w|\.[a-z])/iy;

/** From the loosest to the tightest. */
const BINARY_OPERATORS = [
  /-(?:and|or|xor)\b/iy,
  /-(?:band|bor|bxor)\b/iy,
  /-(?:[ci]?(?:eq|ne|[gl][et]|(?:not)?(?:like|match|contains|in)|replace|split)|join|is(?:not)?|as|sh[lr])\b/iy,
  /\?\?(?!=)/y,
  /[+-](?![=a-z])/iy,
  /[*/%](?![=>])/y,
  /-f\b/iy,
  /\.\./y,
];
const UNARY_OPERATOR = /-(?:not|bnot|join|split)\b|[!,+-]/iy;
const OPERAND_START = /[$@("'[{\d!]|-(?:not\b|[\d$(])/iy;
const NAME = /[\p{L}_][\p{L}\d_]*/uy;
const MULTIPLES = ['kb', 'mb', 'gb', 'tb', 'pb'];

/** In a method's arguments and a function's parameters, a comma starts the next one and makes no list. */
export function parseExpression(scanner: Scanner, makesLists = true): Expression {
  const condition = parseBinary(scanner, 0, makesLists);
  if (!scanner.skipSpace().take(/\?(?!\?)/y)) return condition;
  return scanner.nested(() => {
    const ifMet = parseExpression(scanner.skipLines(), makesLists);
    scanner.skipLines().expect(/:/y);
    return { type: 'choice', condition, ifMet, otherwise: parseExpression(scanner.skipLines(), makesLists) };
  });
}

function parseBinary(scanner: Scanner, level: number, makesLists: boolean): Expression {
  const operators = BINARY_OPERATORS[level];
  if (!operators) return makesLists ? parseList(scanner, parseUnary) : parseUnary(scanner);
  let left = parseBinary(scanner, level + 1, makesLists);
  for (;;) {
    const operator = scanner.skipSpace().take(operators)?.toLowerCase();
    if (operator === undefined) return left;
    left = { type: 'binary', operator, left, right: parseBinary(scanner.skipLines(), level + 1, makesLists) };
  }
}

/** One item, or several with commas between them. */
export function parseList(scanner: Scanner, parseItem: (scanner: Scanner) => Expression): Expression {
  const first = parseItem(scanner);
  const items = [first];
  while (scanner.skipSpace().take(/,/y)) items.push(parseItem(scanner.skipLines()));
  return items.length === 1 ? first : { type: 'list', items };
}

function parseUnary(scanner: Scanner): Expression {
  const operand = () => scanner.nested(() => parseUnary(scanner.skipLines()));
  const step = scanner.take(/\+\+|--/y);
  if (step) return { type: 'step', by: step === '++' ? 1 : -1, operand: operand() };
  const operator = scanner.take(UNARY_OPERATOR)?.toLowerCase();
  if (operator === ',') return { type: 'list', items: [operand()] };
  if (operator) return { type: 'unary', operator, operand: operand() };
  if (!scanner.peek(/\[/y)) return parseMembers(scanner, parseValue(scanner));
  const name = parseTypeName(scanner);
  if (scanner.peek(/::|\./y)) return parseMembers(scanner, { type: 'type', name });
  return scanner.skipSpace().peek(OPERAND_START) ? { type: 'cast', name, operand: operand() } : { type: 'type', name };
}

/** `[System.IO.File]` gives `io.file`. An attribute, such as `[Parameter(Mandatory)]`, is read the same way. */
export function parseTypeName(scanner: Scanner): string {
  const start = scanner.position;
  let depth = 0;
  do {
    const token = scanner.expect(/[[\]]|'[^']*'|"[^"]*"|[^[\]'"]+/y);
    depth += Number(token === '[') - Number(token === ']');
  } while (depth > 0);
  return typeNameOf(scanner.source.slice(start + 1, scanner.position - 1));
}

export const typeNameOf = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/^system\./, '');

/** The properties, methods and indexes that follow a value, with no space before them. */
export function parseMembers(scanner: Scanner, value: Expression): Expression {
  let object = value;
  for (;;) {
    if (scanner.take(/(?:\??\.|::)(?:[^\S\n]*\n\s*)?(?=[\p{L}_$"'(])/uy)) {
      const word = scanner.take(NAME);
      const name = word === undefined ? parseValue(scanner) : literal(word);
      if (scanner.take(/\(/y)) object = { type: 'method', object, name, args: parseArguments(scanner) };
      else if (scanner.peek(/\{/y)) object = { type: 'method', object, name, args: [parseValue(scanner)] };
      else object = { type: 'property', object, name };
    } else if (scanner.take(/\[/y)) {
      object = { type: 'index', object, index: scanner.nested(() => parseExpression(scanner.skipLines())) };
      scanner.skipLines().expect(/\]/y);
    } else {
      const step = scanner.take(/(?:\+\+|--)(?![\w$])/y);
      return step ? { type: 'step', by: step === '++' ? 1 : -1, operand: object } : object;
    }
  }
}

function parseArguments(scanner: Scanner): Expression[] {
  const args: Expression[] = [];
  while (!scanner.skipLines().take(/\)/y)) {
    if (args.length > 0) scanner.expect(/,/y);
    args.push(scanner.nested(() => parseExpression(scanner.skipLines(), false)));
  }
  return args;
}

export function parseValue(scanner: Scanner): Expression {
  const bracket = scanner.take(/[$@]?\(/y);
  if (bracket) return { type: 'group', body: parseStatementsUntil(scanner, /\)/y), isList: bracket === '@(' };
  if (scanner.take(/@\{/y)) return parseTable(scanner);
  if (scanner.peek(/\{/y)) return { type: 'block', script: parseBlock(scanner) };
  if (scanner.peek(STRING_START)) return parseString(scanner);
  const variable = scanner.take(VARIABLE);
  return variable ? variableOf(variable) : literal(numberOf(scanner.expect(NUMBER)));
}

function numberOf(token: string): number {
  NUMBER.lastIndex = 0;
  const [, digits, multiple = ''] = NUMBER.exec(token) ?? [];
  return Number(digits) * 1024 ** (MULTIPLES.indexOf(multiple.toLowerCase()) + 1);
}

function parseTable(scanner: Scanner): Expression {
  const entries = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.take(/\}/y)) return { type: 'table', entries };
    const word = scanner.take(NAME);
    const key = word === undefined ? scanner.nested(() => parseUnary(scanner)) : literal(word);
    scanner.skipSpace().expect(/=/y);
    entries.push({ key, value: parseStatement(scanner.skipLines()) });
  }
}
