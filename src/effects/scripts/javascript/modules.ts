// `require` and `import`. A module that the session wrote, or that the project holds, is followed.
import { posix } from 'node:path';
import { UNKNOWN } from '../../trace/text.js';
import type { LibraryCall, LibraryEntry } from '../library.js';
import { type Fields, optionOf, Reference, textOf, type Value } from '../values.js';
import { parseJavaScript } from './syntax.js';

/** What a module that the session wrote, or that the project holds, exports in either module system. */
function exportsOf({ call, machine }: LibraryCall, path: string): Value | undefined {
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
  return optionOf(names.get('module'), 'exports') ?? new Map([...names, ...(assigned instanceof Map ? assigned : [])]);
}

/** TypeScript imports `a.ts` as `./a` or as `./a.js`. */
function spellingsOf(path: string): string[] {
  if (!/\.[cm]?[jt]s$/.test(path)) return [`${path}.js`, `${path}.ts`];
  return path.endsWith('.js') ? [path, path.replace(/\.js$/, '.ts')] : [path];
}

export const requires: LibraryEntry = (invocation) => {
  const { call, args } = invocation;
  const name = textOf(args[0])
    .replace(/^node:/, '')
    .replace(/^(?:fs-extra|graceful-fs)$/, 'fs');
  if (name.endsWith('.json')) return UNKNOWN;
  if (/^[./]/.test(name)) {
    const { scope } = invocation.machine;
    const folder = scope.owner('__dirname')?.variables.get('__dirname') ?? invocation.machine.outside('__dirname');
    const path = call.shellIn(textOf(folder)).resolve(name);
    for (const file of spellingsOf(path)) {
      const helper = exportsOf(invocation, file);
      if (helper) return helper;
    }
  }
  // Loading one of the project's own files runs it.
  if (!/^[\w@]/.test(name)) call.opaque();
  return new Reference(name.replace(/\/(?=promises|posix|strict)/, '.').replace('.posix', ''));
};
