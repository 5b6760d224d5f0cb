// Works out what an expression comes to, and follows the commands and methods inside it.
import { UNKNOWN } from '../../trace/text.js';
import type { Expression, ExpressionOf } from '../syntax/tree.js';
import { assign } from './assignments.js';
import { choose, nothing } from './branches.js';
import { cast } from './dotnet.js';
import { callMethod } from './methods.js';
import { operate, operateOn } from './operators.js';
import { elementOf, propertyOf } from './properties.js';
import type { Runspace } from './runspace.js';
import { runStatements, valueOfStatement } from './statements.js';
import { collected, isKnownScalar, joined, type PsValue, textOf, truthOf } from './values.js';

export function evaluate(ps: Runspace, expression: Expression): PsValue {
  const value = ps.trace.budget.nested(() => valueOfExpression(ps, expression));
  // Whatever is done with a long text or a long list goes through it once.
  if (typeof value === 'string') ps.trace.budget.spend(value.length);
  if (Array.isArray(value)) ps.trace.budget.spend(value.length * 10 + textOf(value).length);
  return value;
}

function valueOfExpression(ps: Runspace, node: Expression): PsValue {
  const of = (part: Expression): PsValue => evaluate(ps, part);
  switch (node.type) {
    case 'literal':
      return node.value;
    case 'template':
      return joined(node.parts.map(of).map(textOf), '');
    case 'variable':
      return ps.get(node.name);
    case 'list':
      return node.items.map(of);
    case 'table':
      return tableOf(ps, node);
    case 'group':
      return valueOfGroup(ps, node);
    case 'block':
    case 'type':
      return node;
    case 'cast':
      // A method can assign to a variable that it is given by reference.
      if (node.name === 'ref') assign(ps, node.operand, UNKNOWN);
      return cast(ps, node.name, of(node.operand));
    case 'unary':
      return operateOn(node.operator, of(node.operand));
    case 'step':
      assign(ps, node.operand, operate(ps, '+', of(node.operand), node.by));
      return UNKNOWN;
    case 'binary':
      return valueOfBinary(ps, node);
    case 'choice':
      return valueOfChoice(ps, node);
    case 'property':
      return propertyOf(of(node.object), textOf(of(node.name)));
    case 'method':
      return callMethod(ps, of(node.object), textOf(of(node.name)), node.args.map(of));
    case 'index':
      return elementOf(ps, of(node.object), of(node.index));
  }
}

function tableOf(ps: Runspace, { entries }: ExpressionOf<'table'>): PsValue {
  const pairs = entries.map(({ key, value }): [PsValue, PsValue] => [evaluate(ps, key), valueOfStatement(ps, value)]);
  const named = pairs.map(([key, value]) => [isKnownScalar(key) ? textOf(key).toLowerCase() : UNKNOWN, value] as const);
  return { type: 'table', entries: new Map(named) };
}

function valueOfGroup(ps: Runspace, { body, isList }: ExpressionOf<'group'>): PsValue {
  if (isList) return runStatements(ps, body);
  const [first, second] = body;
  return first && !second ? valueOfStatement(ps, first) : collected(runStatements(ps, body));
}

function valueOfChoice(ps: Runspace, { condition, ifMet, otherwise }: ExpressionOf<'choice'>): PsValue {
  const side = (part: Expression) => (branch: Runspace) => [evaluate(branch, part)];
  return collected(choose(ps, truthOf(evaluate(ps, condition)), side(ifMet), side(otherwise)));
}

function valueOfBinary(ps: Runspace, { operator, left, right }: ExpressionOf<'binary'>): PsValue {
  const first = evaluate(ps, left);
  if (operator !== '-and' && operator !== '-or') return operate(ps, operator, first, evaluate(ps, right));
  // The right side is not run when the left one decides.
  const truth = truthOf(first);
  if (truth === (operator === '-or')) return truth;
  if (truth !== undefined) return truthOf(evaluate(ps, right)) ?? UNKNOWN;
  choose(ps, undefined, (branch) => [evaluate(branch, right)], nothing);
  return UNKNOWN;
}
