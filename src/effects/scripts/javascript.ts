// What Node's library does to files.

import { posix } from 'node:path';
import type { Call } from '../call.js';
import { byName, each } from '../tables.js';
import { bounded, UNKNOWN } from '../text.js';
import { runTree } from './evaluate.js';
import { parseJavaScript } from './javascript-syntax.js';
import * as shared from './library.js';
import { type Entries, type Entry, type Invocation, type Library, open, write } from './library.js';
import { Closure, type Fields, itemsOf, joinPaths, Reference, textOf, truthOf, type Value } from './values.js';

/** Globals and modules whose functions change no file, apart from those that have an entry. */
const HARMLESS = [
  'console',
  'JSON',
  'Math',
  'Date',
  'Object',
  'Array',
  'String',
  'Number',
  'Boolean',
  'BigInt',
  'Symbol',
  'RegExp',
  'Map',
  'Set',
  'WeakMap',
  'Promise',
  'Reflect',
  'Intl',
  'Error',
  'TypeError',
  'RangeError',
  'Buffer',
  'URL',
  'URLSearchParams',
  'TextEncoder',
  'TextDecoder',
  'Uint8Array',
  'AbortController',
  'AbortSignal',
  'parseInt',
  'parseFloat',
  'isNaN',
  'isFinite',
  'encodeURI',
  'encodeURIComponent',
  'decodeURI',
  'decodeURIComponent',
  'atob',
  'btoa',
  'structuredClone',
  'setTimeout',
  'setInterval',
  'setImmediate',
  'clearTimeout',
  'clearInterval',
  'queueMicrotask',
  'fetch',
  'performance',
  'require',
  'import',
  'process',
  'fs',
  'path',
  'os',
  'url',
  'util',
  'assert',
  'crypto',
  'zlib',
  'http',
  'https',
  'net',
  'dns',
  'readline',
  'events',
  'stream',
  'timers',
  'querystring',
  'perf_hooks',
  'yaml',
  'js-yaml',
  'semver',
  'lodash',
  'glob',
];

const option = (options: Value | undefined, key: string): Value | undefined =>
  options instanceof Map ? options.get(key) : undefined;

/** Each of these functions comes in three forms; the one with a callback calls that afterwards. */
function fs(table: Entries): Entries {
  const entries = Object.entries(table).map(([name, entry]) =>
    each<Entry>([`fs.${name}`, `fs.${name}Sync`, `fs.promises.${name}`], (invocation) => {
      const value = entry(invocation);
      const callback = invocation.args.at(-1);
      if (callback instanceof Closure) invocation.invoke(callback, [null, UNKNOWN]);
      return value;
    }),
  );
  return Object.assign({}, ...entries);
}

const FILES = fs({
  ...each(['writeFile', 'outputFile', 'writeJson', 'outputJson'], ({ call, args: [path, text, options] }) => {
    if (!(path instanceof Reference)) write(call, path, textOf(option(options, 'flag')).startsWith('a'), text);
  }),
  appendFile: ({ call, args: [path, text] }) => write(call, path, true, text),
  createWriteStream: ({ call, args: [path, options] }) => open(call, path, option(options, 'flags') ?? 'w'),
  open: ({ call, args: [path, flags] }) => open(call, path, flags instanceof Closure ? 'r' : flags),
  readFile: ({ call, args: [path] }) => (path === 0 || path === '/dev/stdin' ? call.content() : UNKNOWN),
  chmod: shared.setsMode,
  truncate: ({ call, args: [path] }) => write(call, path),
  unlink: shared.removes(false),
  ...each(['rm', 'rmdir'], (invocation) =>
    shared.removes(option(invocation.args[1], 'recursive') !== undefined)(invocation),
  ),
  ...each(['remove', 'emptyDir'], shared.removes(true)),
  ...each(['rename', 'move'], shared.transfers({ moves: true, recursive: true, exact: true })),
  copyFile: shared.transfers({ exact: true }),
  ...each(['cp', 'copy'], shared.transfers({ recursive: true, exact: true })),
  symlink: shared.transfers({ links: 'symbolic', exact: true }),
  link: shared.transfers({ links: 'hard', exact: true }),
  mkdtemp: ({ call, args: [prefix] }) => textOf(prefix) + call.trace.randomName(),
  glob: shared.globs,
});

/** What a module that the session wrote, or that the project holds, exports in either module system. */
function exportsOf({ call, machine }: Invocation, path: string): Value | undefined {
  const written = call.content(path);
  const file = written === UNKNOWN ? call.trace.disk.read(path) : null;
  const source = file?.text ?? written;
  call.trace.budget.spend(source.length * 5);
  const tree = source === UNKNOWN ? null : parseJavaScript(source);
  if (!tree) return;
  if (file?.isUnchanged === false) call.opaque();
  const own: Fields = new Map<string, Value>([
    ['module', new Map()],
    ['exports', new Map()],
    ['__dirname', posix.dirname(path)],
  ]);
  const names = machine.load(path, tree, own, file ?? undefined);
  const assigned = names.get('exports');
  return option(names.get('module'), 'exports') ?? new Map([...names, ...(assigned instanceof Map ? assigned : [])]);
}

const requires: Entry = (invocation) => {
  const { call, args } = invocation;
  const name = textOf(args[0])
    .replace(/^node:/, '')
    .replace(/^(?:fs-extra|graceful-fs)$/, 'fs');
  if (name.endsWith('.json')) return UNKNOWN;
  if (/^[./]/.test(name)) {
    const { scope } = invocation.machine;
    const folder = scope.owner('__dirname')?.variables.get('__dirname') ?? invocation.machine.outside('__dirname');
    const path = call.shellIn(textOf(folder)).resolve(name);
    const helper = exportsOf(invocation, /\.[cm]?js$/.test(path) ? path : `${path}.js`);
    if (helper) return helper;
  }
  // Loading one of the project's own files runs it.
  if (!/^[\w@]/.test(name)) call.opaque();
  return new Reference(name.replace(/\/(?=promises|posix|strict)/, '.').replace('.posix', ''));
};

const FUNCTIONS: Entries = {
  require: requires,
  'JSON.parse': ({ args }) => shared.fromJson(textOf(args[0])),
  'module.createRequire': () => new Reference('require'),
  ...each(['child_process.exec', 'child_process.execSync'], ({ call, args: [command, options] }) =>
    shared.spawn(call, command, option(options, 'cwd')),
  ),
  ...each(
    ['child_process.spawn', 'child_process.spawnSync', 'child_process.execFile', 'child_process.execFileSync'],
    ({ call, args }) => {
      const [program = UNKNOWN, second = [], third] = args;
      const hasList = !(second instanceof Map);
      shared.spawn(call, [program, ...(hasList ? itemsOf(second) : [])], option(hasList ? third : second, 'cwd'));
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

const maps: Entry = ({ args: [items, callee], invoke }) =>
  itemsOf(items).map((item, at) => invoke(callee, [item, Array.isArray(items) ? at : UNKNOWN]));

/** A function in place of the new text is called for each match, and often counts them. */
const withReplacer =
  (entry: Entry): Entry =>
  (invocation) => {
    const replacer = invocation.args[2];
    return replacer instanceof Closure ? void invocation.invoke(replacer, [UNKNOWN]) : entry(invocation);
  };

const METHODS: Entries = {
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

const functions = byName(FUNCTIONS, FILES);
const methods = byName(shared.sharedMethods, METHODS);

/** `file` is missing for code that is given as an argument. */
export function runJavaScript(call: Call, source: string, args: string[], file?: string): void {
  const script = call.shell.resolve(file ?? '[eval]');
  const data = (name: string): Value | undefined => {
    if (name === 'process.stdin') call.input();
    if (name === 'process.argv') return file === undefined ? ['node', ...args] : ['node', script, ...args];
    if (name === '__filename' || name === 'import.meta.filename' || name === 'import.meta.url') return script;
    if (name === '__dirname' || name === 'import.meta.dirname') return posix.dirname(script);
    if (name === 'undefined') return UNKNOWN;
    if (name.endsWith('.default')) return new Reference(name.slice(0, -'.default'.length));
    return name.startsWith('process.env.')
      ? (call.shell.lookUp(name.slice('process.env.'.length))?.[0] ?? UNKNOWN)
      : undefined;
  };
  const isHarmless = (name: string): boolean => HARMLESS.includes(name.split('.', 1)[0] ?? '');
  const library: Library = { functions, methods, isHarmless, data, property: () => UNKNOWN, passesSelf: false };
  const tree = parseJavaScript(source);
  if (tree) runTree(call, library, tree);
  else call.opaque('unparsed');
}
