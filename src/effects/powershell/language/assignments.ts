// Assignments to variables, to parts of lists and tables, and to properties.
import { UNKNOWN } from '../../trace/text.js';
import type { Expression, StatementOf } from '../syntax/tree.js';
import { cast } from './dotnet.js';
import { evaluate } from './expressions.js';
import { operate } from './operators.js';
import type { Runspace } from './runspace.js';
import { valueOfStatement } from './statements.js';
import { is, isOne, objectsOf, type PsValue, textOf } from './values.js';

/** Setting one of these on a file changes who may write to it. */
const MODE_PROPERTY = /^(?:isreadonly|attributes|unixfilemode)$/i;

export function runAssignment(ps: Runspace, { target, operator, value }: StatementOf<'assignment'>): PsValue {
  const right = valueOfStatement(ps, value);
  const result = operator === '' ? right : operate(ps, operator, evaluate(ps, target), right);
  assign(ps, target, result);
  return result;
}

export function assign(ps: Runspace, target: Expression, value: PsValue): void {
  if (target.type === 'variable') ps.set(target.name, value);
  else if (target.type === 'cast') assign(ps, target.operand, cast(ps, target.name, value));
  else if (target.type === 'list') assignEach(ps, target.items, objectsOf(value));
  else if (target.type === 'index') changeInPlace(ps, target.object, target.index);
  else if (target.type === 'property') changeInPlace(ps, target.object, target.name);
  else ps.opaque('powershell');
}

function assignEach(ps: Runspace, targets: Expression[], values: PsValue[]): void {
  const isPaired = values.length === targets.length && values.every(isOne);
  for (const [index, target] of targets.entries()) assign(ps, target, isPaired ? (values[index] as PsValue) : UNKNOWN);
}

function changeInPlace(ps: Runspace, owner: Expression, part: Expression): void {
  const object = evaluate(ps, owner);
  const name = textOf(evaluate(ps, part));
  // Setting the variable again reports the few that change what other commands do.
  if (owner.type === 'variable') ps.set(owner.name, object);
  if (Array.isArray(object) || is('table', object)) ps.forgetCollections();
  else if (MODE_PROPERTY.test(name)) {
    const path = ps.shell.resolve(is('item', object) ? object.path : UNKNOWN);
    ps.trace.add(path, { kind: 'file-op', method: 'script', action: 'mode', isPossible: !is('item', object) });
  } else if (is('type', object) && object.name === 'environment') ps.opaque('powershell');
}
