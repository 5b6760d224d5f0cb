// Scripts, blocks and the statements that start with a keyword.
import type { Budget } from '../../trace/budget.js';
import { parseExpression, parseMembers, parseTypeName, parseValue } from './expressions.js';
import { parseChain } from './pipelines.js';
import { Scanner } from './scanner.js';
import { parseBareWord, STRING_START, VARIABLE } from './strings.js';
import type { Parameter, PowerShellHalt, Script, Statement, StatementOf } from './tree.js';

/** A keyword is not the start of a longer name, such as `ForEach-Object` or `do.ps1`. */
const keyword = (names: string) => new RegExp(String.raw`(?:${names})(?![\w.\\/:-])`, 'iy');

const ELSE_IF = keyword('elseif');
const ELSE = keyword('else');
const CATCH = keyword('catch');
const FINALLY = keyword('finally');
const STATEMENT_END = /[\r\n;)}]|$/y;

const BY_KEYWORD: Record<string, (scanner: Scanner) => Statement> = {
  if: parseIf,
  foreach: parseForeach,
  for: parseFor,
  while: (scanner) => loop({ condition: parseCondition(scanner), body: parseBody(scanner) }),
  do: parseDo,
  switch: parseSwitch,
  try: parseTry,
  function: parseFunction,
  filter: parseFilter,
  return: (scanner) => parseHalt(scanner, 'return'),
  exit: (scanner) => parseHalt(scanner, 'exit'),
  throw: (scanner) => parseHalt(scanner, 'throw'),
  break: (scanner) => parseLeave(scanner, 'break'),
  continue: (scanner) => parseLeave(scanner, 'continue'),
  class: (scanner) => scanner.fail(),
  trap: (scanner) => scanner.fail(),
};
const KEYWORD = keyword(Object.keys(BY_KEYWORD).join('|'));

/** Throws `Unparsed` for what is not PowerShell. */
export function parsePowerShell(source: string, budget: Budget): Script {
  budget.spend(source.length);
  const scanner = new Scanner(source, budget);
  while (scanner.skipLines().take(/using (?:namespace|assembly) [^\r\n;]+;?/iy));
  return parseScriptUntil(scanner, /$/y);
}

export function parseBlock(scanner: Scanner): Script {
  scanner.skipLines().expect(/\{/y);
  return parseScriptUntil(scanner, /\}/y);
}

function parseScriptUntil(scanner: Scanner, closer: RegExp): Script {
  const script: Script = { parameters: [], begin: [], process: [], end: [] };
  while (scanner.skipLines().peek(/\[(?:CmdletBinding|OutputType)\(/iy)) parseTypeName(scanner);
  if (scanner.take(/param\s*\(/iy)) script.parameters = parseParameters(scanner);
  for (;;) {
    const part = scanner.skipLines().take(/(?:begin|process|end)(?=\s*\{)/iy);
    if (part === undefined) break;
    script[part.toLowerCase() as 'begin' | 'process' | 'end'] = parseBody(scanner);
  }
  script.end = [...script.end, ...parseStatementsUntil(scanner, closer)];
  return script;
}

/** What follows the opening bracket of a list of parameters. */
function parseParameters(scanner: Scanner): Parameter[] {
  const parameters: Parameter[] = [];
  while (!scanner.skipLines().take(/\)/y)) {
    if (parameters.length > 0) scanner.expect(/,/y);
    const types: string[] = [];
    while (scanner.skipLines().peek(/\[/y)) types.push(parseTypeName(scanner));
    const name = scanner.expect(VARIABLE).slice(1).toLowerCase();
    const fallback = scanner.skipLines().take(/=/y) ? parseExpression(scanner.skipLines(), false) : undefined;
    parameters.push({ name, isSwitch: types.includes('switch'), fallback });
  }
  return parameters;
}

export function parseStatementsUntil(scanner: Scanner, closer: RegExp): Statement[] {
  const statements: Statement[] = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.take(closer) !== undefined) return statements;
    const statement = parseStatement(scanner);
    // Only a closing brace or an `&` can end a statement in the middle of a line.
    const isClosed = /[}&]/.test(scanner.source.slice(0, scanner.position).trimEnd().at(-1) ?? '');
    if (scanner.skipSpace().peek(STATEMENT_END) === undefined && !isClosed) scanner.fail();
    statements.push(statement);
  }
}

export function parseStatement(scanner: Scanner): Statement {
  return scanner.nested(() => {
    const word = scanner.take(KEYWORD)?.toLowerCase();
    return (BY_KEYWORD[word ?? ''] ?? parseChain)(scanner);
  });
}

function parseBody(scanner: Scanner): Statement[] {
  scanner.skipLines().expect(/\{/y);
  return parseStatementsUntil(scanner, /\}/y);
}

function parseCondition(scanner: Scanner): Statement {
  scanner.skipLines().expect(/\(/y);
  const condition = parseStatement(scanner.skipLines());
  scanner.skipLines().expect(/\)/y);
  return condition;
}

function parseIf(scanner: Scanner): Statement {
  const branch = { type: 'if', condition: parseCondition(scanner), body: parseBody(scanner) } as const;
  if (scanner.takeAcrossLines(ELSE_IF)) return { ...branch, otherwise: [scanner.nested(() => parseIf(scanner))] };
  return { ...branch, otherwise: scanner.takeAcrossLines(ELSE) ? parseBody(scanner) : [] };
}

function parseForeach(scanner: Scanner): Statement {
  scanner.skipLines().expect(/\(/y);
  const variable = parseValue(scanner.skipLines());
  scanner.skipLines().expect(/in\b/iy);
  const items = parseStatement(scanner.skipLines());
  scanner.skipLines().expect(/\)/y);
  return { type: 'foreach', variable, items, body: parseBody(scanner) };
}

type Loop = StatementOf<'loop'>;

function loop(parts: Partial<Loop>): Loop {
  return { type: 'loop', start: [], step: [], body: [], goesOnIf: true, testsFirst: true, ...parts };
}

function parseFor(scanner: Scanner): Statement {
  scanner.skipLines().expect(/\(/y);
  const parsePart = () => {
    const part = scanner.skipLines().peek(/[;)]/y) ? [] : [parseStatement(scanner)];
    scanner.skipSpace().take(/;/y);
    return part;
  };
  const [start, [condition], step] = [parsePart(), parsePart(), parsePart()];
  scanner.skipLines().expect(/\)/y);
  return loop({ start, condition, step, body: parseBody(scanner) });
}

function parseDo(scanner: Scanner): Statement {
  const body = parseBody(scanner);
  const test = scanner.skipLines().expect(/while|until/iy);
  return loop({
    body,
    condition: parseCondition(scanner),
    goesOnIf: test.toLowerCase() === 'while',
    testsFirst: false,
  });
}

function parseSwitch(scanner: Scanner): Statement {
  while (scanner.skipLines().take(/-(?:regex|wildcard|exact|casesensitive)\b/iy));
  const subject = parseCondition(scanner);
  scanner.skipLines().expect(/\{/y);
  const clauses = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.take(/\}/y)) return { type: 'switch', subject, clauses };
    const isValue = scanner.peek(/[$({]/y) ?? scanner.peek(STRING_START);
    const condition = isValue ? parseMembers(scanner, parseValue(scanner)) : parseBareWord(scanner);
    clauses.push({ condition, body: parseBody(scanner) });
  }
}

function parseTry(scanner: Scanner): Statement {
  const body = parseBody(scanner);
  const handlers: Statement[][] = [];
  while (scanner.takeAcrossLines(CATCH)) handlers.push(parseHandler(scanner));
  const hasCleanup = scanner.takeAcrossLines(FINALLY) !== undefined;
  if (!hasCleanup && handlers.length === 0) scanner.fail();
  return { type: 'try', body, handlers, cleanup: hasCleanup ? parseBody(scanner) : [] };
}

function parseHandler(scanner: Scanner): Statement[] {
  while (scanner.skipLines().peek(/\[/y)) {
    parseTypeName(scanner);
    scanner.skipSpace().take(/,/y);
  }
  return parseBody(scanner);
}

function parseFunction(scanner: Scanner): StatementOf<'function'> {
  const name = scanner.skipLines().expect(/[^\s(){};]+/y);
  const declared = scanner.skipLines().take(/\(/y) ? parseParameters(scanner) : [];
  const script = parseBlock(scanner);
  script.parameters.push(...declared);
  return { type: 'function', name: name.toLowerCase().replace(/^\w+:/, ''), script };
}

/** A filter is a function whose body runs once for each object that it is given. */
function parseFilter(scanner: Scanner): Statement {
  const { name, script } = parseFunction(scanner);
  return { type: 'function', name, script: { ...script, process: [...script.process, ...script.end], end: [] } };
}

function parseHalt(scanner: Scanner, halt: PowerShellHalt): Statement {
  const hasValue = scanner.skipSpace().peek(STATEMENT_END) === undefined;
  return { type: 'halt', keyword: halt, value: hasValue ? parseStatement(scanner) : undefined };
}

/** Labels are not followed, so a `break` that names one is refused. */
function parseLeave(scanner: Scanner, halt: PowerShellHalt): Statement {
  if (scanner.skipSpace().peek(STATEMENT_END) === undefined) scanner.fail();
  return { type: 'halt', keyword: halt };
}
