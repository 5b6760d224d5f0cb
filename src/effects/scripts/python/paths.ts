// How a Python script builds paths.
import { posix } from 'node:path';
import { each } from '../../shell/tables.js';
import { asGlob, GLOB, isKnown, UNKNOWN } from '../../trace/text.js';
import type { LibraryEntries, LibraryEntry } from '../library.js';
import * as shared from '../library.js';
import { joinPaths, textOf, type Value } from '../values.js';

const withHome: LibraryEntry = ({ call, args }) => textOf(args[0]).replace(/^~(?=\/|$)/, () => shared.homeFolder(call));
const joins: LibraryEntry = ({ args }) => joinPaths(args) || '.';
const stemOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);

export const PATH_FUNCTIONS: LibraryEntries = {
  ...each(['pathlib.Path', 'pathlib.PurePath', 'pathlib.PosixPath', 'os.path.join'], joins),
  ...each(['os.getcwd', 'pathlib.Path.cwd'], shared.workingFolder),
  'pathlib.Path.home': ({ call }) => shared.homeFolder(call),
  'os.chdir': shared.changesFolder,
  'contextlib.chdir': shared.isOpaque,
  ...each(
    ['os.makedirs', 'os.mkdir'],
    ({ call, args }) => void call.trace.files.addFolder(call.shell.resolve(textOf(args[0]))),
  ),
  ...each(['os.path.abspath', 'os.path.realpath'], shared.absolute),
  'os.path.expanduser': withHome,
  'os.path.dirname': ({ args }) => shared.parentOf(textOf(args[0])),
  'os.path.basename': ({ args }) => posix.basename(textOf(args[0])),
  'os.path.splitext': ({ args }) => [stemOf(textOf(args[0])), posix.extname(textOf(args[0])) || UNKNOWN],
  'os.walk': ({ args }) => [[`${textOf(args[0])}/${UNKNOWN}`, UNKNOWN, UNKNOWN]],
  ...each(['glob.glob', 'glob.iglob'], shared.globs),
  'tempfile.gettempdir': () => '/tmp',
  ...each(['tempfile.mkdtemp', 'tempfile.TemporaryDirectory'], shared.tempFolder),
};

export const PATH_METHODS: LibraryEntries = {
  joinpath: joins,
  ...each(['resolve', 'absolute'], shared.absolute),
  expanduser: withHome,
  as_posix: shared.first,
  with_suffix: ({ args }) => stemOf(textOf(args[0])) + textOf(args[1]),
  with_stem: ({ args: [path, stem] }) =>
    `${shared.parentOf(textOf(path))}/${textOf(stem)}${posix.extname(textOf(path))}`,
  with_name: ({ args }) => `${shared.parentOf(textOf(args[0]))}/${textOf(args[1])}`,
  glob: ({ args }) => [`${textOf(args[0])}/${asGlob(textOf(args[1]))}`],
  rglob: ({ args }) => [`${textOf(args[0])}/${GLOB}**/${asGlob(textOf(args[1]))}`],
  iterdir: ({ args }) => [`${textOf(args[0])}/${GLOB}*`],
};

export function pathProperty(text: string, key: string): Value {
  if (key === 'parent') return shared.parentOf(text);
  if (key === 'parents' && isKnown(text))
    return text.split('/', 20).map(
      (_, up) =>
        text
          .split('/')
          .slice(0, -1 - up)
          .join('/') || (text.startsWith('/') ? '/' : '.'),
    );
  if (key === 'name') return posix.basename(text);
  if (key === 'stem') return posix.basename(stemOf(text));
  return key === 'suffix' && isKnown(text) ? posix.extname(text) : UNKNOWN;
}
