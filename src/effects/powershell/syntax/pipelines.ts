// Pipelines and their commands. After a command's name, a bare word is text, and not an expression.
import { NUMBER, parseExpression, parseList, parseMembers, parseValue } from './expressions.js';
import type { Scanner } from './scanner.js';
import { parseStatement } from './statements.js';
import { literal, parseBareWord, STRING_START, VARIABLE, variableOf } from './strings.js';
import type { Argument, Expression, Redirect, Stage, Statement } from './tree.js';

const EXPRESSION_START = /[$@([{!,+"'“”„‘’‚‛-]/y;
const COMMAND_END = /[\r\n;|&)}]|$/y;
/** PowerShell takes a typographic dash for a hyphen. */
const PARAMETER = /[-–—―][\p{L}_?][\p{L}\d_?-]*(?::|(?=[\s(){};,|&]|$))/uy;
const SPLAT = /@\w+(?=[\s;|&)}]|$)/y;
const MERGED_STREAMS = /[1-6*]>&[12]/y;
const REDIRECT = /[1-6*]?>>?/y;
/** Before any other sign, as in `$folder\a.txt`, a variable is only the start of a word. */
const LONE_VARIABLE = new RegExp(String.raw`${VARIABLE.source}(?=[\s(){};,|&[]|\.[\p{L}_$"'(]|::|$)`, 'uy');

/** Pipelines joined by `&&` and `||`, or an assignment. */
export function parseChain(scanner: Scanner): Statement {
  const first = parsePipeline(scanner);
  const rest = [];
  for (;;) {
    const operator = scanner.skipSpace().take(/&&|\|\|/y);
    if (operator === undefined) return rest.length === 0 ? first : { type: 'chain', first, rest };
    rest.push({ operator, statement: parsePipeline(scanner.skipLines()) });
  }
}

function parsePipeline(scanner: Scanner): Statement {
  const stages: Stage[] = [];
  if (scanner.peek(EXPRESSION_START) || scanner.peek(NUMBER)) {
    const expression = parseExpression(scanner);
    const sign = scanner.skipSpace().take(/(?:[-+*/%]|\?\?)?=/y);
    if (sign) {
      const value = parseStatement(scanner.skipLines());
      return { type: 'assignment', target: expression, operator: sign.slice(0, -1), value };
    }
    const redirects: Redirect[] = [];
    while (parseRedirect(scanner.skipSpace(), redirects));
    stages.push({ type: 'expression', expression, redirects });
  } else {
    stages.push(parseCommand(scanner));
  }
  while (scanner.takeAcrossLines(/\|(?!\|)/y)) stages.push(parseCommand(scanner.skipLines()));
  return { type: 'pipeline', stages, isBackground: scanner.skipSpace().take(/&(?!&)/y) !== undefined };
}

function parseCommand(scanner: Scanner): Stage {
  const operator = scanner.take(/&|\.(?=[\s${("'])/y);
  const name = operator ? parseWord(scanner.skipSpace()) : parseBareWord(scanner);
  const args: Argument[] = [];
  const redirects: Redirect[] = [];
  while (scanner.skipSpace().peek(COMMAND_END) === undefined) {
    if (parseRedirect(scanner, redirects)) continue;
    // After `--%`, the rest of the line goes to the program as it is.
    const verbatim = scanner.take(/--%[^\r\n|]*/y)?.slice('--%'.length);
    if (verbatim === undefined) args.push(scanner.nested(() => parseArgument(scanner)));
    for (const word of verbatim?.match(/(?:"[^"]*"|[^\s"])+/g) ?? [])
      args.push({ type: 'value', value: literal(word.replaceAll('"', '')), isBare: true });
  }
  return { type: 'command', name, args, redirects, isDotted: operator === '.' };
}

/** Adds the redirection that comes next to `redirects`, and says whether there was one. */
function parseRedirect(scanner: Scanner, redirects: Redirect[]): boolean {
  if (scanner.take(MERGED_STREAMS)) return true;
  const sign = scanner.take(REDIRECT);
  if (sign === undefined) return false;
  const stream = sign.replaceAll('>', '') || '1';
  redirects.push({ stream, appends: sign.endsWith('>>'), target: parseWord(scanner.skipSpace()) });
  return true;
}

function parseArgument(scanner: Scanner): Argument {
  const parameter = scanner.take(PARAMETER)?.slice(1);
  if (parameter?.endsWith(':'))
    return { type: 'parameter', name: parameter.slice(0, -1), value: parseList(scanner.skipSpace(), parseWord) };
  if (parameter) return { type: 'parameter', name: parameter };
  const splat = scanner.take(SPLAT);
  if (splat) return { type: 'splat', value: variableOf(splat) };
  const isBare = !startsValue(scanner);
  return { type: 'value', value: parseList(scanner, parseWord), isBare };
}

const startsValue = (scanner: Scanner): boolean =>
  Boolean(scanner.peek(/[$@]?\(|@?\{/y) ?? scanner.peek(STRING_START) ?? scanner.peek(LONE_VARIABLE));

function parseWord(scanner: Scanner): Expression {
  // PowerShell has no `<`, and refuses the whole script for it.
  if (scanner.peek(/</y)) scanner.fail();
  return startsValue(scanner) ? parseMembers(scanner, parseValue(scanner)) : parseBareWord(scanner);
}
