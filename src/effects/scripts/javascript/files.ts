import { each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import * as shared from '../library.js';
import { type LibraryEntries, type LibraryEntry, open, write } from '../library.js';
import { Closure, optionOf, Reference, textOf } from '../values.js';

/** Each of these functions comes in three forms; the one with a callback calls that afterwards. */
function fs(table: LibraryEntries): LibraryEntries {
  const entries = Object.entries(table).map(([name, entry]) =>
    each<LibraryEntry>([`fs.${name}`, `fs.${name}Sync`, `fs.promises.${name}`], (invocation) => {
      const value = entry(invocation);
      const callback = invocation.args.at(-1);
      if (callback instanceof Closure) invocation.invoke(callback, [null, UNKNOWN]);
      return value;
    }),
  );
  return Object.assign({}, ...entries);
}

export const FILE_FUNCTIONS = fs({
  ...each(['writeFile', 'outputFile', 'writeJson', 'outputJson'], ({ call, args: [path, text, options] }) => {
    if (!(path instanceof Reference)) write(call, path, textOf(optionOf(options, 'flag')).startsWith('a'), text);
  }),
  appendFile: ({ call, args: [path, text] }) => write(call, path, true, text),
  createWriteStream: ({ call, args: [path, options] }) => open(call, path, optionOf(options, 'flags') ?? 'w'),
  open: ({ call, args: [path, flags] }) => open(call, path, flags instanceof Closure ? 'r' : flags),
  readFile: ({ call, args: [path] }) => (path === 0 || path === '/dev/stdin' ? call.content() : UNKNOWN),
  chmod: shared.setsMode,
  truncate: ({ call, args: [path] }) => write(call, path),
  unlink: shared.removes(false),
  ...each(['rm', 'rmdir'], (invocation) =>
    shared.removes(optionOf(invocation.args[1], 'recursive') !== undefined)(invocation),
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
