// Runs a translated script on partly known values. Every branch that is not ruled out is followed.
import type { Call } from '../call.js';
import { bounded, isKnown, UNKNOWN } from '../text.js';
import type { Entry, Library } from './library.js';
import { CLASS_MARK, type Halt, type Node } from './tree.js';
import {
  Closure,
  combine,
  eitherOf,
  type Fields,
  itemsOf,
  Reference,
  Scope,
  textOf,
  truthOf,
  type Value,
} from './values.js';

type Of<T> = Extract<Node, { type: T }>;

const NO_FIELDS: Fields = new Map();

export class Evaluator {
  private scope = new Scope();
  private halt: Halt | null = null;
  private returned: Value | undefined;
  /** How often a halt under an unknown condition was passed over. */
  private doubtfulHalts = 0;

  constructor(
    private readonly call: Call,
    private readonly library: Library,
  ) {}

  evaluate(node: Node): Value {
    this.call.trace.spend();
    switch (node.type) {
      case 'constant':
        return node.value;
      case 'name': {
        const value = this.scope.owner(node.name)?.variables.get(node.name);
        return value === undefined ? this.outside(node.name) : value;
      }
      case 'module':
        return this.outside(node.name);
      case 'member':
        return this.memberOf(this.evaluate(node.object), this.evaluate(node.key));
      case 'call':
        return this.evaluateCall(node);
      case 'list':
        return this.evaluateAll(node.items);
      case 'record':
        return new Map(node.entries.map(([key, value]) => [textOf(this.evaluate(key)), this.evaluate(value)]));
      case 'template':
        return this.paidFor(bounded(node.parts.map((part) => textOf(this.evaluate(part))).join('')));
      case 'binary':
        return this.paidFor(combine(node.operator, this.evaluate(node.left), this.evaluate(node.right)));
      case 'function':
        return new Closure(node.params, node.body, this.scope);
      case 'spread':
      case 'default':
        return this.evaluate(node.value);
      case 'assign':
        return this.bind(node.target, this.evaluate(node.value), node.declares);
      case 'outer':
        this.scope.outerNames.push(...node.names);
        return null;
      case 'block':
        return node.isScope
          ? this.within(new Scope(this.scope), () => this.inOrder(node.body))
          : this.inOrder(node.body);
      case 'if':
        return this.evaluateIf(node);
      case 'for':
        return this.evaluateFor(node);
      case 'while':
        return this.evaluateWhile(node);
      case 'try':
        return this.evaluateTry(node);
      case 'halt': {
        const value = this.evaluate(node.value);
        if (node.halt === 'return') this.returned = eitherOf(this.returned, value);
        this.halt ??= node.halt;
        return value;
      }
    }
  }

  /** Counts the work of making a long text or list. */
  private paidFor(value: Value): Value {
    if (typeof value === 'string' || Array.isArray(value)) this.call.trace.spend(value.length);
    return value;
  }

  private outside(name: string): Value {
    return this.library.data(name) ?? new Reference(name);
  }

  private inOrder(nodes: Node[]): Value {
    let value: Value = null;
    for (const node of nodes) if (!this.halt) value = this.evaluate(node);
    return value;
  }

  private evaluateAll(nodes: Node[]): Value[] {
    const values = nodes.flatMap((node) =>
      node.type === 'spread' ? itemsOf(this.evaluate(node)) : [this.evaluate(node)],
    );
    this.paidFor(values);
    return values;
  }

  private within(scope: Scope, work: () => Value): Value {
    const outer = this.scope;
    this.scope = scope;
    const value = work();
    this.scope = outer;
    return value;
  }

  private memberOf(object: Value, key: Value): Value {
    if (object instanceof Reference) return this.outside(`${object.name}.${textOf(key)}`);
    if (object instanceof Map) return object.has(textOf(key)) ? (object.get(textOf(key)) as Value) : UNKNOWN;
    if (Array.isArray(object)) return (typeof key === 'number' ? object.at(key) : undefined) ?? UNKNOWN;
    return typeof object === 'string' ? this.library.property(object, textOf(key)) : UNKNOWN;
  }

  private bind(target: Node, given: Value | undefined, declares: boolean): Value {
    if (target.type === 'default')
      return this.bind(target.target, given === undefined ? this.evaluate(target.value) : given, declares);
    const value = given === undefined ? UNKNOWN : given;
    if (target.type === 'name') {
      const isLocal = declares && !this.scope.outerNames.includes(target.name);
      const scope = isLocal ? this.scope : (this.scope.owner(target.name) ?? this.scope.chain().at(-1));
      scope?.variables.set(target.name, value);
    } else if (target.type === 'list') {
      target.items.forEach((item, at) => {
        if (!Array.isArray(value)) this.bind(item.type === 'spread' ? item.value : item, UNKNOWN, declares);
        else if (item.type === 'spread') this.bind(item.value, value.slice(at), declares);
        else this.bind(item, value[at], declares);
      });
    } else if (target.type === 'record') {
      for (const [key, item] of target.entries) this.bind(item, this.memberOf(value, this.evaluate(key)), declares);
    } else if (target.type === 'member') {
      const [object, key] = [this.evaluate(target.object), this.evaluate(target.key)];
      if (object instanceof Map) object.set(textOf(key), value);
      else if (Array.isArray(object)) object.fill(UNKNOWN);
    }
    return value;
  }

  private evaluateIf({ test, ifMet, otherwise }: Of<'if'>): Value {
    const truth = truthOf(this.evaluate(test));
    if (truth !== null) return this.evaluate(truth ? ifMet : otherwise);
    return this.either(
      () => this.evaluate(ifMet),
      () => this.evaluate(otherwise),
    );
  }

  /** Follows two paths from the same state. Afterwards, whatever they disagree about is unknown. */
  private either(...paths: [() => Value, () => Value]): Value {
    const scopes = this.scope.chain();
    const start = scopes.map(({ variables }) => variables);
    const ends = paths.map((path) => {
      scopes.forEach((scope, at) => {
        scope.variables = new Map(start[at]);
        this.call.trace.spend(scope.variables.size * 10);
      });
      const end = { value: path(), halt: this.halt, variables: scopes.map(({ variables }) => variables) };
      this.halt = null;
      return end;
    });
    const going = ends.filter(({ halt }) => !halt);
    const [first, second = first] = going.length > 0 ? going : ends;
    if (going.length < ends.length) this.doubtfulHalts++;
    if (going.length === 0 && first?.halt === second?.halt) this.halt = first?.halt ?? null;
    scopes.forEach((scope, at) => {
      scope.variables = new Map(first?.variables[at]);
      for (const [name, value] of second?.variables[at] ?? [])
        scope.variables.set(name, eitherOf(scope.variables.get(name), value));
    });
    return eitherOf(first?.value, second?.value);
  }

  private evaluateTry({ body, handlers }: Of<'try'>): Value {
    this.evaluate(body);
    const halt = this.halt === 'exit' && handlers.length > 0 ? null : this.halt;
    this.halt = null;
    for (const handler of handlers)
      this.either(
        () => this.call.trace.guard(true, () => this.evaluate(handler)),
        () => null,
      );
    this.halt = halt;
    return null;
  }

  /** Whether the loop goes on after a round. */
  private endRound(): boolean {
    const { halt } = this;
    if (halt === 'break' || halt === 'continue') this.halt = null;
    return halt === null || halt === 'continue';
  }

  private evaluateFor({ target, source, body }: Of<'for'>): Value {
    const results: Value[] = [];
    for (const item of [...itemsOf(this.evaluate(source))]) {
      const isLast = this.call.trace.isBusy;
      this.bind(target, isLast ? UNKNOWN : item, true);
      const result = this.evaluate(body);
      if (!this.halt) results.push(result);
      if (!this.endRound() || isLast) break;
    }
    return results;
  }

  private evaluateWhile({ test, body }: Of<'while'>): Value {
    const { trace } = this.call;
    const haltsBefore = this.doubtfulHalts;
    const round = (): Value => this.evaluate(body);
    while (truthOf(this.evaluate(test)) === true && this.doubtfulHalts === haltsBefore && !trace.isBusy) {
      round();
      if (!this.endRound()) return null;
    }
    if (truthOf(this.evaluate(test)) === false) return null;
    // The first round leaves whatever it alters unknown, so the second stands for all that may follow.
    this.either(round, () => null);
    trace.again(() => this.either(round, () => null));
    return null;
  }

  private evaluateCall({ callee, args, named }: Of<'call'>): Value {
    const receiver = callee.type === 'member' ? this.evaluate(callee.object) : undefined;
    const target = this.evaluate(callee.type === 'member' ? callee.key : callee);
    const values = this.evaluateAll(args);
    const fields = named.length > 0 ? new Map(named.map(([name, node]) => [name, this.evaluate(node)])) : NO_FIELDS;
    if (this.halt) return UNKNOWN;
    return this.paidFor(
      receiver === undefined
        ? this.invoke(target, values, fields)
        : this.invokeMethod(receiver, textOf(target), values, fields),
    );
  }

  private invokeMethod(receiver: Value, name: string, args: Value[], named: Fields): Value {
    if (receiver instanceof Reference) return this.invoke(new Reference(`${receiver.name}.${name}`), args, named);
    const own = receiver instanceof Map ? receiver.get(name) : undefined;
    if (own instanceof Closure) return this.invokeClosure(own, args, named, receiver);
    if (own instanceof Reference) return this.invoke(own, args, named);
    return this.apply(this.library.methods.get(name), [receiver, ...args], named);
  }

  private invoke(callee: Value | undefined, args: Value[], named = NO_FIELDS): Value {
    if (callee instanceof Closure) return this.invokeClosure(callee, args, named);
    if (callee instanceof Map && callee.has(CLASS_MARK)) {
      const instance = new Map(callee);
      this.invokeMethod(instance, this.library.passesSelf ? '__init__' : 'constructor', args, named);
      return instance;
    }
    const name = callee instanceof Reference ? callee.name : UNKNOWN;
    const entry = this.library.functions.get(name);
    if (!entry && !(isKnown(name) && this.library.isHarmless(name))) this.call.opaque();
    return this.apply(entry, args, named);
  }

  private apply(entry: Entry | undefined, args: Value[], named: Fields): Value {
    const invoke = (callee: Value | undefined, values: Value[]): Value => this.invoke(callee, values);
    const exit = (): void => {
      this.halt = 'exit';
    };
    if (entry) return entry({ call: this.call, args, named, invoke, exit }) ?? UNKNOWN;
    // A function that is handed to a library is there to be called.
    for (const value of [...args, ...named.values()])
      if (value instanceof Closure)
        this.either(
          () =>
            invoke(
              value,
              value.params.map(() => UNKNOWN),
            ),
          () => null,
        );
    return UNKNOWN;
  }

  private invokeClosure(closure: Closure, given: Value[], named: Fields, self?: Value): Value {
    // One recursive call, with nothing known, stands for all of them.
    if (closure.depth > 1) return UNKNOWN;
    const known = self !== undefined && this.library.passesSelf ? [self, ...given] : given;
    const args = closure.depth > 0 ? known.map((value) => (typeof value === 'object' ? value : UNKNOWN)) : known;
    const outerReturned = this.returned;
    this.returned = undefined;
    closure.depth++;
    this.within(new Scope(closure.scope), () => {
      if (self !== undefined) this.scope.variables.set('this', self);
      closure.params.forEach((param, at) => {
        const target = param.type === 'default' ? param.target : param;
        if (param.type === 'spread') this.bind(param.value, args.slice(at), true);
        else
          this.bind(param, target.type === 'name' && named.has(target.name) ? named.get(target.name) : args[at], true);
      });
      return this.call.trace.nested(() => this.evaluate(closure.body));
    });
    closure.depth--;
    const value = this.returned ?? UNKNOWN;
    this.returned = outerReturned;
    if (this.halt !== 'exit') this.halt = null;
    return value;
  }
}
