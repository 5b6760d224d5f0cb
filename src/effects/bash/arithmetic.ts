// Enough of `$(( ))` to follow a counter that ends up in a file name. NaN is a number that is not known.
import type { ArithmeticExpression, WordPart } from 'unbash';
import type { Shell } from '../shell/state.js';
import { UNKNOWN } from '../trace/text.js';

const OPERATORS: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.trunc(left / right),
  '%': (left, right) => left % right,
  '<': (left, right) => Number(left < right),
  '>': (left, right) => Number(left > right),
  '<=': (left, right) => Number(left <= right),
  '>=': (left, right) => Number(left >= right),
  '==': (left, right) => Number(left === right),
  '!=': (left, right) => Number(left !== right),
};
const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;

export const numberText = (value: number): string => (Number.isSafeInteger(value) ? `${value}` : UNKNOWN);

/** Applies a binary operator to numbers that may be unknown. */
export function operate(operator: string, left: number, right: number): number {
  return Number.isNaN(left + right) ? Number.NaN : (OPERATORS[operator]?.(left, right) ?? Number.NaN);
}

export function calculate(
  shell: Shell,
  expression: ArithmeticExpression | undefined,
  expand: (parts: readonly WordPart[]) => string,
): number {
  const assign = (target: ArithmeticExpression, value: number): number => {
    if (target.type === 'ArithmeticWord') shell.set(target.value, numberText(value));
    return value;
  };
  const evaluate = (node: ArithmeticExpression): number => shell.trace.budget.nested(() => evaluateNode(node));
  const evaluateNode = (node: ArithmeticExpression): number => {
    switch (node.type) {
      case 'ArithmeticWord': {
        const text = node.parts ? expand(node.parts) : node.value;
        return Number(shell.assigned(text.replace('$', '')) ?? text);
      }
      case 'ArithmeticCommandExpansion':
        return Number(expand([{ ...node, type: 'CommandExpansion' }]));
      case 'ArithmeticGroup':
        return evaluate(node.expression);
      case 'ArithmeticTernary':
        for (const child of [node.test, node.consequent, node.alternate]) evaluate(child);
        return Number.NaN;
      case 'ArithmeticUnary': {
        const value = evaluate(node.operand);
        if (node.operator !== '++' && node.operator !== '--') return operate(node.operator, 0, value);
        const next = assign(node.operand, node.operator === '++' ? value + 1 : value - 1);
        return node.prefix ? next : value;
      }
      case 'ArithmeticBinary': {
        const [left, right] = [evaluate(node.left), evaluate(node.right)];
        if (!ASSIGNMENT.test(node.operator)) return operate(node.operator, left, right);
        return assign(node.left, node.operator === '=' ? right : operate(node.operator.slice(0, -1), left, right));
      }
    }
  };
  return expression ? evaluate(expression) : Number.NaN;
}
