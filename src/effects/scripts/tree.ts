// The small language that Python and JavaScript are both translated into, so that one evaluator serves both.
import { UNKNOWN } from '../trace/text.js';

export type Node =
  | { type: 'constant'; value: string | number | boolean | null }
  | { type: 'name'; name: string }
  | { type: 'module'; name: string }
  | { type: 'member'; object: Node; key: Node }
  | { type: 'call'; callee: Node; args: Node[]; named: [string, Node][] }
  | { type: 'list'; items: Node[] }
  | { type: 'record'; entries: [key: Node, value: Node][] }
  | { type: 'class'; bases: Node[]; entries: [key: Node, value: Node][] }
  /** `left && right` or `left || right`. */
  | { type: 'logical'; isAnd: boolean; left: Node; right: Node }
  | { type: 'spread'; value: Node }
  | { type: 'template'; parts: Node[] }
  | { type: 'binary'; operator: string; left: Node; right: Node }
  | { type: 'function'; params: Node[]; body: Node }
  /** A parameter, or a part of a pattern, with the value that it has when none is given. */
  | { type: 'default'; target: Node; value: Node }
  /** `declares` makes the name local, where otherwise an outer one is assigned. */
  | { type: 'assign'; target: Node; value: Node; declares: boolean }
  /** From here on, assigning these names assigns the outer ones. */
  | { type: 'outer'; names: string[] }
  /** Its value is that of its last node. */
  | { type: 'block'; body: Node[]; isScope?: boolean }
  | { type: 'if'; test: Node; ifMet: Node; otherwise: Node }
  /** Its value is the list of its body's values, which makes it a comprehension too. */
  | { type: 'for'; target: Node; source: Node; body: Node }
  | { type: 'while'; test: Node; body: Node }
  /** Enters a context manager, and leaves it after the body. */
  | { type: 'with'; target: Node; value: Node; body: Node }
  | { type: 'try'; body: Node; handlers: Node[]; finalizer: Node }
  /** A statement that a traceback names. */
  | { type: 'frame'; frame: Frame; body: Node }
  | { type: 'halt'; halt: Halt; value: Node };

export interface Frame {
  /** Its place in the traceback, from the outside in. */
  depth: number;
  /** The error was raised in this very statement, or in a library that it calls. */
  isLast: boolean;
  /** It lies in a loop, and the traceback does not say which round failed. */
  mayRepeat: boolean;
}

export type Halt = 'return' | 'break' | 'continue' | 'exit' | 'fail';

export const constant = (value: string | number | boolean | null): Node => ({ type: 'constant', value });
export const unknown = constant(UNKNOWN);
export const name = (text: string): Node => ({ type: 'name', name: text });
export const block = (body: Node[]): Node => ({ type: 'block', body });
export const member = (object: Node, key: string): Node => ({ type: 'member', object, key: constant(key) });
export const libraryCall = (callee: string, ...args: Node[]): Node => ({
  type: 'call',
  callee: { type: 'module', name: callee },
  args,
  named: [],
});
export const declare = (target: Node, value: Node): Node => ({ type: 'assign', target, value, declares: true });
export const halt = (how: Halt, value = unknown): Node => ({ type: 'halt', halt: how, value });
export const binary = (operator: string, left: Node, right: Node): Node => ({ type: 'binary', operator, left, right });
export const choice = (test: Node, ifMet: Node, otherwise = block([])): Node => ({
  type: 'if',
  test,
  ifMet,
  otherwise,
});
export const negation = (test: Node): Node => choice(test, constant(false), constant(true));

export const shortCircuit = (isAnd: boolean, left: Node, right: Node): Node => ({
  type: 'logical',
  isAnd,
  left,
  right,
});
export const classOf = (bases: Node[], entries: [Node, Node][]): Node => ({ type: 'class', bases, entries });

/** Anything else: its parts are evaluated for their effects, and its value is unknown. */
export const other = (parts: Node[]): Node => block([...parts, unknown]);
