// Python's imports. A helper that the session wrote earlier is followed; any other module is known by its name alone.

import type { Call } from '../call.js';
import { each } from '../tables.js';
import { UNKNOWN } from '../text.js';
import type { Entries, Invocation } from './library.js';
import { parsePython } from './python-syntax.js';
import { CLASS_MARK, type Node } from './tree.js';
import { type Fields, Reference, textOf, type Value } from './values.js';

/** Parsing Python takes this many times as long as going through other text. */
const PARSING_COST = 50;

export function parse(call: Call, source: string): ReturnType<typeof parsePython> {
  call.trace.budget.spend(source.length * PARSING_COST);
  return parsePython(source);
}

const searchPath = (call: Call): string => call.shell.lookUp('PYTHONPATH')?.[0] ?? '';

export function addToSearchPath(call: Call, folder: string): void {
  call.shell = call.shell.fork();
  call.shell.set('PYTHONPATH', `${folder}:${searchPath(call)}`);
}

function treeAt(call: Call, path: string): Node | undefined {
  const source = call.content(path);
  const parsed = source === UNKNOWN ? undefined : parse(call, source);
  return parsed?.isBroken ? undefined : parsed?.tree;
}

function helperNamed({ call, machine }: Invocation, name: string): Fields | undefined {
  // An empty entry stands for the working folder.
  for (const folder of `${searchPath(call)}:`.split(':')) {
    const path = call.shell.resolve(`${folder || '.'}/${name}.py`);
    const tree = treeAt(call, path);
    if (tree) return machine.load(path, tree, new Map(Object.entries({ __name__: name, __file__: path })));
  }
}

export const MODULE_FUNCTIONS: Entries = {
  __import__: (invocation) => {
    const name = textOf(invocation.args[0]);
    const helper = helperNamed(invocation, name);
    // As with a class, its functions are given no instance.
    return helper ? new Map<string, Value>([...helper, [CLASS_MARK, true]]) : new Reference(name);
  },
  '<import-all>': (invocation) => {
    for (const [name, value] of helperNamed(invocation, textOf(invocation.args[0])) ?? [])
      if (!name.startsWith('_')) invocation.machine.scope.variables.set(name, value);
  },
  '<run-file>': ({ call, machine, args }) => {
    const tree = treeAt(call, textOf(args[0]));
    return tree ? call.trace.budget.nested(() => machine.evaluate(tree)) : call.opaque();
  },
  ...each(['sys.path.insert', 'sys.path.append'], ({ call, args }) => addToSearchPath(call, textOf(args.at(-1)))),
};
