// Runs a translated script on partly known values. Every branch that is not ruled out is followed.
import type { Call } from '../shell/call.js';
import { bounded, UNKNOWN } from '../trace/text.js';
import { bind, memberOf } from './bind.js';
import { assumptionAbout } from './foreign.js';
import { invoke, invokeMethod } from './invoke.js';
import type { Library } from './library.js';
import { Machine } from './machine.js';
import type { Node } from './tree.js';
import {
  Closure,
  combine,
  eitherOf,
  type Fields,
  itemsOf,
  Members,
  Reference,
  standsForMany,
  textOf,
  truthOf,
  type Value,
  VariableScope,
} from './values.js';

type Of<T> = Extract<Node, { type: T }>;

export function runTree(call: Call, library: Library, tree: Node): void {
  const machine = new Machine(call, library, evaluate);
  call.trace.reach.asProcess(() => machine.evaluate(tree));
  // A script that is sure to raise or to exit with an error explains a failure, so its writes are not in doubt.
  if (machine.halt === 'fail') call.trace.suspects.add();
}

function evaluate(machine: Machine, node: Node): Value {
  switch (node.type) {
    case 'constant':
      return node.value;
    case 'name': {
      const value = machine.scope.owner(node.name)?.variables.get(node.name);
      return value === undefined ? machine.outside(node.name) : value;
    }
    case 'module':
      return machine.outside(node.name);
    case 'member':
      return memberOf(machine, machine.evaluate(node.object), machine.evaluate(node.key));
    case 'call':
      return evaluateCall(machine, node, true);
    case 'frame':
      return evaluateFrame(machine, node);
    case 'list':
      return evaluateAll(machine, node.items);
    case 'record':
      return evaluateRecord(machine, node);
    case 'class':
      return evaluateClass(machine, node);
    case 'logical':
      return asCheck(machine, evaluateLogical(machine, node));
    case 'template':
      return bounded(node.parts.map((part) => textOf(machine.evaluate(part))).join(''));
    case 'binary':
      return combine(node.operator, machine.evaluate(node.left), machine.evaluate(node.right));
    case 'function':
      return new Closure(node.params, node.body, machine.scope);
    case 'spread':
    case 'default':
      return machine.evaluate(node.value);
    case 'assign':
      return bind(machine, node.target, machine.evaluate(node.value), node.declares);
    case 'outer':
      machine.scope.outerNames.push(...node.names);
      return null;
    case 'block':
      return machine.within(node.isScope ? new VariableScope(machine.scope) : machine.scope, () =>
        inOrder(machine, node.body),
      );
    case 'if':
      return asCheck(machine, evaluateIf(machine, node));
    case 'for':
      return asCheck(machine, evaluateFor(machine, node));
    case 'while':
      return evaluateWhile(machine, node);
    case 'with':
      return evaluateWith(machine, node);
    case 'try':
      return evaluateTry(machine, node);
    case 'halt': {
      const value = machine.evaluate(node.value);
      if (node.halt === 'return') machine.returned = eitherOf(machine.returned, value);
      machine.halt ??= node.halt;
      return value;
    }
  }
}

function inOrder(machine: Machine, nodes: Node[]): Value {
  let value: Value = null;
  for (const node of nodes) {
    if (machine.halt) break;
    value = node.type === 'call' ? evaluateCall(machine, node, false) : machine.evaluate(node);
  }
  return value;
}

function evaluateAll(machine: Machine, nodes: Node[]): Value[] {
  return nodes.flatMap((node) => (node.type === 'spread' ? itemsOf(machine.evaluate(node)) : [machine.evaluate(node)]));
}

function evaluateRecord(machine: Machine, { entries }: Of<'record' | 'class'>): Fields {
  const fields = entries.flatMap(([key, node]): [string, Value][] => {
    const value = machine.evaluate(node);
    return node.type === 'spread' && value instanceof Map ? [...value] : [[textOf(machine.evaluate(key)), value]];
  });
  for (const [name, value] of fields) if (value instanceof Closure) machine.noteMethod(name, value);
  return new Map(fields);
}

function evaluateClass(machine: Machine, node: Of<'class'>): Value {
  const inherited = evaluateAll(machine, node.bases).flatMap((base) => (base instanceof Map ? [...base] : []));
  return new Members([...inherited, ...evaluateRecord(machine, node)]);
}

function evaluateLogical(machine: Machine, { isAnd, left, right }: Of<'logical'>): Value {
  const first = machine.evaluate(left);
  const truth = truthOf(first);
  if (truth !== null) return truth === isAnd ? machine.evaluate(right) : first;
  return machine.either(
    () => machine.evaluate(right),
    () => first,
  );
}

function evaluateCall(machine: Machine, { callee, args, named }: Of<'call'>, isValueUsed: boolean): Value {
  machine.call.trace.budget.spend();
  const receiver = callee.type === 'member' ? machine.evaluate(callee.object) : undefined;
  const target = machine.evaluate(callee.type === 'member' ? callee.key : callee);
  const values = evaluateAll(machine, args);
  const fields = new Map(named.map(([name, node]) => [name, machine.evaluate(node)]));
  if (machine.halt) return UNKNOWN;
  const run = (): Value =>
    receiver === undefined
      ? invoke(machine, target, values, fields)
      : invokeMethod(machine, receiver, textOf(target), values, fields);
  if (!isValueUsed) return run();
  const called = receiver === undefined ? target : methodOf(receiver, textOf(target));
  const assumption = assumptionAbout(machine, called, callee.type === 'name' ? callee.name : textOf(target), values);
  if (assumption === null) return run();
  const value = machine.call.trace.reach.trusting(assumption, run);
  // What it gave may be an object with methods that write, so each of those is judged in turn.
  return value === UNKNOWN && called instanceof Reference && called.name !== 'require'
    ? new Reference(`${called.name}()`)
    : value;
}

function methodOf(receiver: Value, name: string): Value | undefined {
  if (receiver instanceof Reference) return new Reference(`${receiver.name}.${name}`);
  return receiver instanceof Map ? receiver.get(name) : undefined;
}

/** The statement is the one that failed only while all the outer frames are running, as a helper may be called often. */
function evaluateFrame(machine: Machine, { frame, body }: Of<'frame'>): Value {
  if (machine.framesEntered !== frame.depth) return machine.evaluate(body);
  const { reach } = machine.call.trace;
  if (frame.isLast) reach.mayHaveExited();
  machine.framesEntered++;
  machine.evaluate(body);
  machine.framesEntered--;
  reach.mayHaveExited();
  if (!frame.mayRepeat) machine.halt = 'fail';
  return null;
}

function evaluateIf(machine: Machine, { test, ifMet, otherwise }: Of<'if'>): Value {
  const truth = truthOf(machine.evaluate(test));
  if (truth !== null) return machine.evaluate(truth ? ifMet : otherwise);
  return machine.either(
    () => machine.evaluate(ifMet),
    () => machine.evaluate(otherwise),
  );
}

/** A command that ended well got past its checks, even one that seems to fail on values that were followed too simply. */
function asCheck(machine: Machine, value: Value): Value {
  if (machine.halt === 'fail' && machine.call.trace.setting.ending === 'ok') machine.halt = null;
  return value;
}

function evaluateWith(machine: Machine, { target, value, body }: Of<'with'>): Value {
  const manager = machine.evaluate(value);
  const isOwn = manager instanceof Map && manager.has('__exit__');
  bind(machine, target, isOwn ? invokeMethod(machine, manager, '__enter__', [], new Map()) : manager, true);
  machine.evaluate(body);
  if (!isOwn) return null;
  const { halt } = machine;
  machine.halt = null;
  invokeMethod(machine, manager, '__exit__', [null, null, null], new Map());
  machine.halt ??= halt;
  return null;
}

function evaluateTry(machine: Machine, { body, handlers, finalizer }: Of<'try'>): Value {
  machine.evaluate(body);
  let halt = machine.halt === 'fail' && handlers.length > 0 ? null : machine.halt;
  for (const handler of handlers) {
    machine.halt = null;
    machine.perhaps(() => {
      machine.call.trace.reach.doubting(true, () => machine.evaluate(handler));
      // The body may have raised before its `return`, and this handler then goes on with what follows.
      if (halt === 'return' && machine.halt === null) halt = null;
      return null;
    });
  }
  machine.halt = null;
  machine.evaluate(finalizer);
  machine.halt ??= halt;
  return null;
}

/** Whether the loop goes on after a round. */
function endRound(machine: Machine): boolean {
  const { halt } = machine;
  if (halt === 'break' || halt === 'continue') machine.halt = null;
  return halt === null || halt === 'continue';
}

function evaluateFor(machine: Machine, { target, source, body }: Of<'for'>): Value {
  const { trace } = machine.call;
  const items = [...itemsOf(machine.evaluate(source))];
  const roundWith = (item: Value) => (): Value => {
    bind(machine, target, item, true);
    return machine.evaluate(body);
  };
  // A list that seems empty may have been filled in a way that was not followed.
  if (items.length === 0) trace.reach.doubting(true, () => machine.perhaps(roundWith(UNKNOWN)));
  const results: Value[] = [];
  for (const [round, item] of items.entries()) {
    if (trace.budget.isBusyAt(round)) return [...results, machine.manyTimes(roundWith(UNKNOWN))];
    const result = standsForMany(item) ? machine.manyTimes(roundWith(item)) : roundWith(item)();
    if (!machine.halt) results.push(result);
    if (!endRound(machine)) break;
  }
  return results;
}

function evaluateWhile(machine: Machine, { test, body }: Of<'while'>): Value {
  const { trace } = machine.call;
  const haltsBefore = trace.reach.haltsPassed;
  for (let round = 0; ; round++) {
    const truth = truthOf(machine.evaluate(test));
    if (truth === false) break;
    if (truth === null || trace.reach.haltsPassed > haltsBefore || trace.budget.isBusyAt(round))
      return machine.manyTimes(() => machine.evaluate(body));
    machine.evaluate(body);
    if (!endRound(machine)) break;
  }
  return null;
}
