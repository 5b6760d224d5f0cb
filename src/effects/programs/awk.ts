// awk: `-i inplace`, output that the program itself redirects, and programs that print a range of lines.

import { editInPlace } from '../files/rewrites.js';
import type { Call, Program } from '../shell/call.js';
import { narrow, type Range, show } from '../shell/reads.js';
import { UNKNOWN } from '../trace/text.js';
import { linesPicked, splitAt, tokensOf } from './tokens.js';

/** A slash starts a regular expression except after a value, where it divides. */
const TOKEN = /#.*|"(?:\\.|[^"\\\n])*"|(?<![\w)\]] ?)\/(?:\\.|[^/\\\n])+\/|\$?[\w.\uFDD0]+|[<>=!]=|>>|&&|\|\||[^ \t]/g;
const STATEMENT_END = new Set([';', '}', '\n']);

type Variables = Map<string, string>;

interface Rule {
  pattern: string[];
  action: string[] | null;
}

export const awk: Program = (call) => {
  const options = call.options({
    valued: ['-F', '-v', '-f', '-i', '-e', '--field-separator', '--assign', '--file', '--include', '--source'],
  });
  const given = [
    ...options.values('-e', '--source'),
    ...options.values('-f', '--file').map((file) => call.content(file)),
  ];
  const [source = '', ...operands] = given.length > 0 ? [given.join('\n'), ...options.operands] : options.operands;
  const isAssignment = (word: string): boolean => /^[\w:]+=/.test(word);
  const files = operands.filter((word) => !isAssignment(word));
  const assignments = [...options.values('-v', '--assign'), ...operands.filter(isAssignment)];
  const variables = new Map(
    assignments.map((word) => [word.split('=', 1)[0] ?? '', word.slice(word.indexOf('=') + 1)]),
  );
  if (files.length === 1) variables.set('FILENAME', files[0] as string);
  const tokens = tokensOf(call, source, TOKEN);

  followOutput(call, tokens, variables);
  if (options.values('-i', '--include').some((name) => name.startsWith('inplace')))
    return editInPlace(call, files, 'awk', variables.get('inplace::suffix') ?? variables.get('INPLACE_SUFFIX'));

  const rules = rulesOf(
    tokens.map((token) => (/^\d+$/.test(variables.get(token) ?? '') ? (variables.get(token) as string) : token)),
  );
  if (rules.every(({ pattern }) => pattern[0] === 'BEGIN')) return;
  const streams = call.inputs(files);
  const ranges = tokens.includes('getline') ? [] : rangesShown(rules);
  for (const stream of ranges.length > 0 ? streams : []) {
    const isWhole = ranges.some((range) => range?.[0] === 1 && range[1] === -1);
    const shown = isWhole ? show(call.trace, stream, 'awk') : narrow(call.trace, stream, 'awk', ranges);
    call.print({ ...shown, text: UNKNOWN });
  }
};

/** Finds `print > file`, `print | command`, `command | getline` and `system()`. */
function followOutput(call: Call, tokens: string[], variables: Variables): void {
  let isPrinting = false;
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (token === 'print' || token === 'printf') [isPrinting, depth] = [true, 0];
    else if (STATEMENT_END.has(token)) isPrinting = false;
    else if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
    else if (token === 'system') call.runScript(textAt(tokens, at + 1, variables));
    else if (token === '|')
      call.runScript(isPrinting ? textAt(tokens, at + 1, variables) : textOf(tokens[at - 1] ?? '', variables));
    else if (isPrinting && depth === 0 && (token === '>' || token === '>>')) {
      const action = token === '>' ? 'write' : 'append';
      call.change(textAt(tokens, at + 1, variables), { method: 'awk', action, creates: true });
    }
  }
}

/** The concatenation that runs from `start` to the end of its statement. */
function textAt(tokens: string[], start: number, variables: Variables): string {
  let text = '';
  for (let at = start; at < tokens.length && !STATEMENT_END.has(tokens[at] as string); at++)
    text += textOf(tokens[at] as string, variables);
  return text;
}

function textOf(token: string, variables: Variables): string {
  if (token === '(' || token === ')') return '';
  return token.startsWith('"') ? token.slice(1, -1).replaceAll('\\"', '"') : (variables.get(token) ?? UNKNOWN);
}

function rulesOf(tokens: string[]): Rule[] {
  const rules: Rule[] = [];
  let rule: Rule = { pattern: [], action: null };
  let depth = 0;
  for (const token of [...tokens, ';']) {
    if (token === '{' && depth++ === 0) rule.action = [];
    else if ((token === '}' && --depth === 0) || (depth === 0 && STATEMENT_END.has(token))) {
      if (rule.action || rule.pattern.length > 0) rules.push(withConditionAsPattern(rule));
      rule = { pattern: [], action: null };
    } else (rule.action ?? rule.pattern).push(token);
  }
  return rules;
}

/** `{ if (NR < 9) print }` means `NR < 9 { print }`. */
function withConditionAsPattern(rule: Rule): Rule {
  const { pattern, action } = rule;
  if (pattern.length > 0 || action?.[0] !== 'if' || action.includes('else')) return rule;
  const end = action.findIndex((token) => token === '{' || token.startsWith('print'));
  return end < 0 ? rule : { pattern: action.slice(1, end), action: action.slice(end) };
}

/** Only a rule that prints whole lines shows the file; one that sums a column or searches does not. */
function rangesShown(rules: Rule[]): (Range | null)[] {
  const printsLine = ({ action }: Rule): boolean =>
    !action ||
    action.some((token, at) => token === '$0' || (token === 'print' && STATEMENT_END.has(action[at + 1] ?? ';')));
  const printing = rules.filter(
    (rule) => printsLine(rule) && (rule.action?.some((token) => token.startsWith('print')) ?? true),
  );
  const stop = rules.find((rule) => rule.action?.[0] === 'exit');
  const stopLine = stop && linesPicked(stop.pattern)?.[0];
  return printing.flatMap((rule) => {
    const last = stop && stopLine ? stopLine - Number(rules.indexOf(stop) < rules.indexOf(rule)) : -1;
    return patternRanges(rule.pattern).map((range): Range | null => (range?.[1] === -1 ? [range[0], last] : range));
  });
}

function patternRanges(pattern: string[]): (Range | null)[] {
  // A flag that other rules switch on and off
  if (pattern.length === 1 && /^[a-z]/.test(pattern.join())) return [null];
  if (pattern.length === 0 || pattern.join() === '1') return [[1, -1]];
  const [start = [], end] = splitAt(pattern, ',');
  if (end && !start.includes('(')) {
    const [from, to] = [linesPicked(start)?.[0], end.join() === '0' ? -1 : linesPicked(end)?.[0]];
    return [from && to ? [from, to] : null];
  }
  const ranges = splitAt(pattern, '||').map(linesPicked);
  return ranges.every((range) => range !== undefined) ? ranges : [];
}
