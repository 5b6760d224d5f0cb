// Decides `test` and `[[ ]]` where the text alone settles them.
import type { ArithmeticExpression, TestExpression } from 'unbash';
import type { ExitStatus, Shell } from '../shell/state.js';
import { isKnown, matcher } from '../trace/text.js';
import { calculate, operate } from './arithmetic.js';
import { expandParts, expandWord } from './expand.js';

const NUMERIC: Record<string, string> = { '-eq': '==', '-ne': '!=', '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' };

export const negated = (status: ExitStatus): ExitStatus =>
  status === 'yes' ? 'no' : status === 'no' ? 'yes' : 'maybe';

const statusOfNumber = (value: number): ExitStatus => (Number.isNaN(value) ? 'maybe' : value ? 'yes' : 'no');

export function arithmeticStatus(shell: Shell, expression: ArithmeticExpression | undefined): ExitStatus {
  return statusOfNumber(calculate(shell, expression, (parts) => expandParts(shell, parts)));
}

export function matchStatus(subject: string, pattern: string): ExitStatus {
  const matches = isKnown(subject) ? matcher(pattern, subject) : null;
  return matches ? statusOfNumber(Number(matches(subject))) : 'maybe';
}

/** The arguments of `test`. Whether a file exists is never known. */
export function testStatus(words: string[]): ExitStatus {
  const [first = '', second = '', third = ''] = words;
  if (first === '!' && words.length <= 4) return negated(testStatus(words.slice(1)));
  if (words.length === 1) return negated(matchStatus(first, ''));
  if (words.length === 2 && first === '-z') return matchStatus(second, '');
  if (words.length === 2 && first === '-n') return negated(matchStatus(second, ''));
  if (words.length !== 3) return 'maybe';
  if (second === '=' || second === '==') return matchStatus(first, third);
  if (second === '!=') return negated(matchStatus(first, third));
  return statusOfNumber(operate(NUMERIC[second] ?? '', Number(first), Number(third)));
}

export function expressionStatus(shell: Shell, node: TestExpression): ExitStatus {
  switch (node.type) {
    case 'TestUnary':
      return testStatus([node.operator, expandWord(shell, node.operand)]);
    case 'TestBinary':
      return testStatus([expandWord(shell, node.left), node.operator, expandWord(shell, node.right)]);
    case 'TestGroup':
      return expressionStatus(shell, node.expression);
    case 'TestNot':
      return node.negations.reduce(negated, expressionStatus(shell, node.operand));
    case 'TestLogical': {
      const statuses = node.operands.map((operand) => expressionStatus(shell, operand));
      const decisive = node.operator === '&&' ? 'no' : 'yes';
      if (statuses.includes(decisive)) return decisive;
      return statuses.includes('maybe') ? 'maybe' : negated(decisive);
    }
  }
}
