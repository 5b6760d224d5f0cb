// The rest of what Node offers: processes, paths, texts and lists.
import { posix } from 'node:path';
import { each } from '../../shell/tables.js';
import { bounded, UNKNOWN } from '../../trace/text.js';
import * as shared from '../library.js';
import { type LibraryEntries, type LibraryEntry, write } from '../library.js';
import { Closure, itemsOf, joinPaths, optionOf, Reference, textOf, truthOf } from '../values.js';

import { requires } from './modules.js';

export const FUNCTIONS: LibraryEntries = {
  ...each(['require', 'process.getBuiltinModule'], requires),
  'JSON.parse': ({ args }) => shared.fromJson(textOf(args[0])),
  'module.createRequire': () => new Reference('require'),
  ...each(['child_process.exec', 'child_process.execSync'], ({ call, args: [command, options] }) =>
    shared.spawn(call, command, optionOf(options, 'cwd')),
  ),
  ...each(
    ['child_process.spawn', 'child_process.spawnSync', 'child_process.execFile', 'child_process.execFileSync'],
    ({ call, args }) => {
      const [program = UNKNOWN, second = [], third] = args;
      const hasList = !(second instanceof Map);
      shared.spawn(call, [program, ...(hasList ? itemsOf(second) : [])], optionOf(hasList ? third : second, 'cwd'));
    },
  ),
  ...each(['Bun.write', 'Deno.writeTextFile', 'Deno.writeTextFileSync'], ({ call, args: [path, text] }) =>
    write(call, path, false, text),
  ),
  ...each(
    [
      'util.promisify',
      'Promise.resolve',
      'Promise.all',
      'Object.freeze',
      'String.raw',
      'url.fileURLToPath',
      'path.normalize',
    ],
    shared.first,
  ),
  // What settles the promise is no unknown function.
  Promise: ({ args: [executor], invoke }) =>
    void invoke(executor, [new Reference('Promise.resolve'), new Reference('Promise.reject')]),
  'process.exit': shared.exits,
  'process.cwd': shared.workingFolder,
  'process.chdir': shared.changesFolder,
  'os.tmpdir': () => '/tmp',
  'os.homedir': ({ call }) => shared.homeFolder(call),
  'path.join': ({ args }) => bounded(args.map(textOf).join('/')),
  'path.resolve': ({ call, args }) => call.shell.resolve(joinPaths(args)),
  'path.dirname': ({ args }) => shared.parentOf(textOf(args[0])),
  'path.basename': ({ args: [path, suffix] }) =>
    posix.basename(textOf(path), suffix === undefined ? '' : textOf(suffix)),
  ...each(['glob.sync', 'glob.globSync', 'glob.glob'], shared.globs),
  'Object.entries': ({ args }) => shared.pairsOf(args[0]),
  'Object.values': ({ args }) => shared.fieldValuesOf(args[0]),
  'Object.keys': ({ args: [record] }) => (record instanceof Map ? itemsOf(record) : UNKNOWN),
  // Relative to `import.meta.url`, which is taken for the script's path.
  URL: ({ args: [path, base] }) =>
    base === undefined ? UNKNOWN : joinPaths([shared.parentOf(textOf(base)), textOf(path)]),
  Set: ({ args }) => (args.length > 0 ? [...itemsOf(args[0])] : []),
  String: ({ args }) => textOf(args[0]),
};

const maps: LibraryEntry = ({ args: [items, callee], invoke }) =>
  itemsOf(items).map((item, at) => invoke(callee, [item, Array.isArray(items) ? at : UNKNOWN]));

/** A function in place of the new text is called for each match, and often counts them. */
const withReplacer =
  (entry: LibraryEntry): LibraryEntry =>
  (invocation) => {
    const replacer = invocation.args[2];
    return replacer instanceof Closure ? void invocation.invoke(replacer, [UNKNOWN]) : entry(invocation);
  };

export const METHODS: LibraryEntries = {
  ...each(['forEach', 'map'], maps),
  filter: ({ args: [items, callee], invoke }) =>
    itemsOf(items).filter((item) => truthOf(invoke(callee, [item])) !== false),
  // A promise is taken for its value.
  // biome-ignore lint/suspicious/noThenProperty: this table is never awaited
  then: ({ args: [value = UNKNOWN, callee], invoke }) => invoke(callee, [value]),
  join: ({ args: [items, separator = ','] }) => bounded(itemsOf(items).map(textOf).join(textOf(separator))),
  replace: withReplacer(shared.replaceFirst),
  replaceAll: withReplacer(shared.replaceAll),
  slice: shared.slices,
};
