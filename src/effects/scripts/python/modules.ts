// Python's imports. A module that the session wrote, or that the project holds, is followed;
// any other module is known by its name alone.

import type { Call } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import { type LibraryCall, type LibraryEntries, parentOf } from '../library.js';
import type { Node } from '../tree.js';
import { type Fields, Members, Reference, textOf } from '../values.js';
import { parsePython } from './syntax.js';

/** Parsing Python takes this many times as long as going through other text. */
const PARSING_COST = 50;

export function parse(call: Call, source: string, traceback?: number[]): ReturnType<typeof parsePython> {
  call.trace.budget.spend(source.length * PARSING_COST);
  return parsePython(source, traceback);
}

const searchPath = (call: Call): string => call.shell.lookUp('PYTHONPATH')?.[0] ?? '';

export function addToSearchPath(call: Call, folder: string): void {
  call.shell = call.shell.fork();
  call.shell.set('PYTHONPATH', `${folder}:${searchPath(call)}`);
}

function treeOf(call: Call, source: string): Node | undefined {
  const parsed = source === UNKNOWN ? undefined : parse(call, source);
  return parsed?.isBroken ? undefined : parsed?.tree;
}

function helperNamed({ call, machine }: LibraryCall, name: string): Fields | undefined {
  // `.tax` lies beside the file that imports it. In the search path, an empty entry stands for the working folder.
  const importer = textOf(machine.scope.owner('__file__')?.variables.get('__file__'));
  const folders = /^\.\w/.test(name) ? [parentOf(importer)] : `${searchPath(call)}:`.split(':');
  const isLibrary = machine.library.isHarmless(`${name}.any`);
  for (const folder of folders) {
    const path = call.shell.resolve(`${folder || '.'}/${name.replaceAll('.', '/')}.py`);
    const written = call.content(path);
    const file = written === UNKNOWN && !isLibrary ? call.trace.disk.read(path) : null;
    const tree = treeOf(call, file?.text ?? written);
    if (!tree) continue;
    const load = () =>
      machine.load(path, tree, new Map(Object.entries({ __name__: name, __file__: path })), file ?? undefined);
    return file
      ? call.trace.reach.trusting(`importing \`${name}\` wrote no file that its text does not name`, load)
      : load();
  }
}

export const MODULE_FUNCTIONS: LibraryEntries = {
  ...each(['__import__', 'importlib.import_module'], (invocation: LibraryCall) => {
    const name = textOf(invocation.args[0]);
    const helper = helperNamed(invocation, name);
    return helper ? new Members(helper) : new Reference(name);
  }),
  '<import-all>': (invocation) => {
    const { scope, library } = invocation.machine;
    const module = textOf(invocation.args[0]);
    for (const name of library.functions.keys())
      if (name.startsWith(`${module}.`)) scope.variables.set(name.slice(module.length + 1), new Reference(name));
    for (const [name, value] of helperNamed(invocation, module) ?? [])
      if (!name.startsWith('_')) scope.variables.set(name, value);
  },
  '<run-file>': ({ call, machine, args }) => {
    const tree = treeOf(call, call.content(textOf(args[0])));
    return tree ? call.trace.budget.nested(() => machine.evaluate(tree)) : call.opaque();
  },
  ...each(['sys.path.insert', 'sys.path.append'], ({ call, args }) => addToSearchPath(call, textOf(args.at(-1)))),
};
