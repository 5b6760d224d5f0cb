// Calls: of the script's own functions and classes, and of the library.
import { isKnown, UNKNOWN } from '../trace/text.js';
import { bind } from './bind.js';
import type { LibraryEntry } from './library.js';
import type { Machine } from './machine.js';
import {
  Closure,
  type Fields,
  itemsOf,
  Members,
  Reference,
  standsForMany,
  type Value,
  VariableScope,
} from './values.js';

export function invokeMethod(machine: Machine, receiver: Value, name: string, args: Value[], named: Fields): Value {
  const isFunction = receiver instanceof Reference && machine.library.functions.has(receiver.name);
  if (isFunction && name === 'bind' && args.length === 1) return receiver;
  if (isFunction && name === 'call') return invoke(machine, receiver, args.slice(1));
  if (isFunction && name === 'apply') return invoke(machine, receiver, itemsOf(args[1]));
  // A promise is taken for its value, also where that is a module.
  if (receiver instanceof Reference && name !== 'then')
    return invoke(machine, new Reference(`${receiver.name}.${name}`), args, named);
  // `call`, `apply` and `bind`
  if (receiver instanceof Closure) return callBack(machine, receiver);
  const own = receiver instanceof Map ? receiver.get(name) : undefined;
  if (own instanceof Closure) return invokeClosure(machine, own, args, named, receiver);
  if (own instanceof Reference) return invoke(machine, own, args, named);
  if (!isKnown(name)) machine.call.opaque();
  // An object that was lost track of may be one of the script's own.
  for (const method of receiver === UNKNOWN ? machine.methodsNamed(name) : [])
    if (method.depth === 0) machine.call.trace.reach.doubting(true, () => callBack(machine, method));
  return apply(machine, machine.library.methods.get(name), [receiver, ...args], named);
}

export function invoke(machine: Machine, callee: Value | undefined, args: Value[], named: Fields = new Map()): Value {
  const { library, call } = machine;
  if (callee instanceof Closure) return invokeClosure(machine, callee, args, named);
  if (callee instanceof Members) {
    const instance = new Map(callee);
    invokeMethod(machine, instance, library.passesSelf ? '__init__' : 'constructor', args, named);
    return instance;
  }
  const name = callee instanceof Reference ? callee.name : UNKNOWN;
  const entry = library.functions.get(name);
  if (!entry && !(isKnown(name) && library.isHarmless(name))) call.opaque();
  return apply(machine, entry, args, named);
}

function apply(machine: Machine, entry: LibraryEntry | undefined, args: Value[], named: Fields): Value {
  if (!entry) {
    // A function that is handed to a library is there to be called.
    for (const value of [...args, ...named.values()])
      if (value instanceof Closure || (value instanceof Reference && machine.library.functions.has(value.name)))
        callBack(machine, value);
    return UNKNOWN;
  }
  const value = entry({
    call: machine.call,
    machine,
    args,
    named,
    invoke: (callee, values) => {
      const once = (): Value => invoke(machine, callee, values);
      return standsForMany(values[0]) ? machine.manyTimes(once) : once();
    },
  });
  return value ?? UNKNOWN;
}

function callBack(machine: Machine, callee: Closure | Reference): Value {
  const args = callee instanceof Closure ? callee.params.map(() => UNKNOWN) : [UNKNOWN];
  machine.manyTimes(() => invoke(machine, callee, args));
  return UNKNOWN;
}

function invokeClosure(machine: Machine, closure: Closure, given: Value[], named: Fields, self?: Value): Value {
  // One recursive call, with no text or number known, stands for all of them.
  if (closure.depth > 1) return UNKNOWN;
  const isOnInstance = self instanceof Map && !(self instanceof Members) && machine.library.passesSelf;
  const known = isOnInstance ? [self, ...given] : given;
  const args = closure.depth > 0 ? known.map((value) => (typeof value === 'object' ? value : UNKNOWN)) : known;
  const outerReturned = machine.returned;
  machine.returned = undefined;
  closure.depth++;
  machine.within(new VariableScope(closure.scope), () => {
    if (self !== undefined) machine.scope.variables.set('this', self);
    bindParameters(machine, closure, args, named);
    return runBody(machine, closure);
  });
  closure.depth--;
  const value = machine.returned ?? UNKNOWN;
  machine.returned = outerReturned;
  if (machine.halt === 'return') machine.halt = null;
  return value;
}

function runBody(machine: Machine, { body, scope: { diskFile } }: Closure): Value {
  const { budget, reach } = machine.call.trace;
  const run = (): Value => budget.nested(() => machine.evaluate(body));
  if (!diskFile) return run();
  if (!diskFile.isUnchanged) machine.call.opaque();
  const value = reach.fromDisk(run);
  if (machine.halt !== 'return') machine.halt = null;
  return value;
}

function bindParameters(machine: Machine, { params }: Closure, args: Value[], named: Fields): void {
  params.forEach((param, at) => {
    const target = param.type === 'default' ? param.target : param;
    const isNamed = target.type === 'name' && named.has(target.name);
    if (param.type === 'spread') bind(machine, param.value, args.slice(at), true);
    else bind(machine, param, isNamed ? named.get(target.name) : args[at], true);
  });
}
