// The state of a running script, and the ways to go on where the text does not say which path is taken.
import type { Call } from '../shell/call.js';
import type { DiskText } from '../trace/disk.js';
import type { Library } from './library.js';
import type { Halt, Node } from './tree.js';
import { type Closure, eitherOf, type Fields, Reference, type Value, VariableScope } from './values.js';

export class Machine {
  scope = new VariableScope();
  halt: Halt | null = null;
  /** What the running function has returned so far, on any path. */
  returned: Value | undefined;
  /** How many frames of the script's traceback are running. */
  framesEntered = 0;
  private readonly modules = new Map<string, VariableScope>();
  /** The methods of the script's own classes and objects, by name. Each body is kept once. */
  private readonly methods = new Map<string, Map<Node, Closure>>();

  constructor(
    readonly call: Call,
    readonly library: Library,
    private readonly evaluator: (machine: Machine, node: Node) => Value,
  ) {}

  evaluate(node: Node): Value {
    const value = this.evaluator(this, node);
    // A text or a list that was just made costs by its length.
    const size = typeof value === 'string' ? value.length : Array.isArray(value) ? value.length * 20 : 0;
    this.call.trace.budget.spend(node.type === 'name' ? 0 : size);
    return value;
  }

  /** A name that the script does not define. */
  outside(name: string): Value {
    return this.library.data(name) ?? new Reference(name);
  }

  noteMethod(name: string, method: Closure): void {
    this.methods.set(name, (this.methods.get(name) ?? new Map()).set(method.body, method));
  }

  methodsNamed(name: string): Closure[] {
    return [...(this.methods.get(name)?.values() ?? [])];
  }

  within(scope: VariableScope, work: () => Value): Value {
    const outer = this.scope;
    this.scope = scope;
    const value = work();
    this.scope = outer;
    return value;
  }

  /** Runs a module, once, in a scope that starts with `names`, and gives what it defined. */
  load(path: string, tree: Node, names: Fields, diskFile?: DiskText): Fields {
    const loaded = this.modules.get(path);
    if (loaded) return loaded.variables;
    const scope = Object.assign(new VariableScope(), { variables: names, diskFile });
    this.modules.set(path, scope);
    const { budget, reach } = this.call.trace;
    const run = (): Value => this.within(scope, () => budget.nested(() => this.evaluate(tree)));
    if (diskFile) reach.fromDisk(run);
    else run();
    // A module from the disk that seems to end the program must not hide what the command does next.
    if (diskFile) this.halt = null;
    return scope.variables;
  }

  /** Follows two paths from the same state. Afterwards, whatever they disagree about is unknown. */
  either(firstPath: () => Value, secondPath: () => Value): Value {
    const { trace } = this.call;
    const scopes = this.scope.chain();
    const start = scopes.map(({ variables }) => variables);
    const ends = [firstPath, secondPath].map((path) => {
      scopes.forEach((scope, at) => {
        scope.variables = new Map(start[at]);
        trace.budget.spend(scope.variables.size * 10);
      });
      const end = { value: path(), halt: this.halt, variables: scopes.map(({ variables }) => variables) };
      this.halt = null;
      return end;
    });
    // What a path assigned before a `break` or a `return` can still be seen later.
    const lasting = ends.filter(({ halt }) => halt !== 'exit' && halt !== 'fail');
    const [first, second = first] = lasting.length > 0 ? lasting : ends;
    scopes.forEach((scope, at) => {
      scope.variables = new Map(first?.variables[at]);
      for (const [name, value] of second?.variables[at] ?? [])
        scope.variables.set(name, eitherOf(scope.variables.get(name), value));
    });
    if (ends[0]?.halt === ends[1]?.halt) this.halt = ends[0]?.halt ?? null;
    else trace.reach.countHalt();
    return eitherOf(first?.value, second?.value);
  }

  /** Follows a path that may not be taken, and gives its value. */
  perhaps(path: () => Value): Value {
    let value: Value = null;
    const taken = (): Value => {
      value = path();
      return value;
    };
    this.either(taken, () => null);
    return value;
  }

  /** Follows a path that is taken any number of times. The first round leaves what it alters unknown for the second. */
  manyTimes(path: () => Value): Value {
    const value = this.perhaps(path);
    this.call.trace.again(() => this.perhaps(path));
    return value;
  }
}
