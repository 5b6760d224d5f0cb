// What Python's library does to files.

import { posix } from 'node:path';
import { numbersBetween } from '../bash/braces.js';
import type { Call } from '../call.js';
import { runSql } from '../programs/remotes.js';
import { editInPlace } from '../programs/sed.js';
import { byName, each } from '../tables.js';
import { asGlob, bounded, GLOB, isKnown, linesOf, UNKNOWN, wordsOf } from '../text.js';
import { runTree } from './evaluate.js';
import * as shared from './library.js';
import { type Entries, type Entry, type Library, open, write } from './library.js';
import { addToSearchPath, MODULE_FUNCTIONS, parse } from './python-modules.js';
import { MAY_OUTLIVE_ERROR } from './traceback.js';
import { entriesOf, filled, itemsOf, joinPaths, Reference, textOf, truthOf, type Value } from './values.js';

const BUILTINS = [
  'print',
  'len',
  'int',
  'float',
  'bool',
  'bytes',
  'bytearray',
  'repr',
  'ascii',
  'format',
  'type',
  'isinstance',
  'issubclass',
  'hasattr',
  'getattr',
  'setattr',
  'vars',
  'dir',
  'id',
  'hash',
  'abs',
  'min',
  'max',
  'sum',
  'round',
  'pow',
  'divmod',
  'any',
  'all',
  'next',
  'filter',
  'ord',
  'chr',
  'hex',
  'bin',
  'oct',
  'slice',
  'object',
  'super',
  'callable',
  'compile',
  'globals',
  'locals',
  'help',
  'memoryview',
  'complex',
  'property',
];

/** Modules whose functions change no file, apart from those that have an entry. */
const MODULES = [
  'os',
  'sys',
  'io',
  're',
  'json',
  'csv',
  'math',
  'cmath',
  'random',
  'string',
  'textwrap',
  'time',
  'datetime',
  'calendar',
  'zoneinfo',
  'collections',
  'itertools',
  'functools',
  'operator',
  'copy',
  'pprint',
  'enum',
  'typing',
  'dataclasses',
  'abc',
  'contextlib',
  'warnings',
  'traceback',
  'inspect',
  'ast',
  'dis',
  'tokenize',
  'keyword',
  'difflib',
  'filecmp',
  'fnmatch',
  'glob',
  'stat',
  'shutil',
  'pathlib',
  'tempfile',
  'hashlib',
  'hmac',
  'secrets',
  'base64',
  'binascii',
  'struct',
  'codecs',
  'zlib',
  'uuid',
  'decimal',
  'fractions',
  'statistics',
  'heapq',
  'bisect',
  'array',
  'unicodedata',
  'html',
  'xml',
  'email',
  'mimetypes',
  'urllib',
  'http',
  'socket',
  'ssl',
  'ipaddress',
  'platform',
  'sysconfig',
  'site',
  'locale',
  'getpass',
  'shlex',
  'signal',
  'argparse',
  'configparser',
  'tomllib',
  'plistlib',
  'pickle',
  'logging',
  'asyncio',
  'threading',
  'concurrent',
  'queue',
  'timeit',
  'types',
  'importlib.metadata',
  'importlib.util',
  'py_compile',
  'gzip',
  'str',
  'bytes',
  'int',
  'dict',
  'yaml',
  'ruamel',
  'toml',
  'tomli',
  'tomli_w',
  'tomlkit',
  'requests',
  'httpx',
  'bs4',
  'lxml',
  'jsonschema',
  'packaging',
  'dateutil',
  'tabulate',
  'rich',
  'tqdm',
  'numpy',
  'pandas',
  'polars',
  'scipy',
  'sympy',
  'sklearn',
  'matplotlib',
  'seaborn',
  'PIL',
  'cv2',
  'openpyxl',
  'docx',
  'pypdf',
  'PyPDF2',
  'fitz',
  'pdfplumber',
  'nbformat',
];

const PATH_PARAMETERS = [
  'path',
  'path_or_buf',
  'buf',
  'fname',
  'filename',
  'file',
  'file_or_filename',
  'fp',
  'excel_writer',
];

const opens: Entry = ({ call, args: [path, mode], named }) => {
  if (named.has('fileobj')) return;
  const fallback = named.has('**') ? UNKNOWN : undefined;
  open(call, path ?? named.get('file') ?? named.get('name'), mode ?? named.get('mode') ?? fallback);
};

/** What is saved to an open file or a buffer goes to no new path. */
const stream = new Reference('io.IOBase');
const opensStream: Entry = (invocation) => opens(invocation) ?? stream;

/** Marks an object whose `write` or `dump` takes a path, where a file's takes text. */
const DOCUMENT = '<document>';
const onDocument =
  (entry: Entry): Entry =>
  (invocation) => {
    const [receiver] = invocation.args;
    return receiver instanceof Map && receiver.has(DOCUMENT) ? entry(invocation) : undefined;
  };

/** Other classes have a `save` or a `rename` too: on an unknown object, a bare word is taken for no path. */
const givenPath =
  (entry: Entry): Entry =>
  (invocation) => {
    const [receiver, argument] = invocation.args;
    return receiver === UNKNOWN && /^[\w -]*$/.test(textOf(argument)) ? undefined : entry(invocation);
  };

/** For `frame.to_csv(path)` and the like; without a path they return text. */
const savesTo =
  (position: number): Entry =>
  ({ call, args, named }) => {
    const path = args[position] ?? [...named].find(([name]) => PATH_PARAMETERS.includes(name))?.[1];
    if (typeof path === 'string') write(call, path, named.get('mode') === 'a');
  };

const runs: Entry = ({ call, args: [command], named }) =>
  shared.spawn(call, command ?? named.get('args'), named.get('cwd'));

const tempFile: Entry = ({ call, named }) => {
  const path = `${named.has('dir') ? textOf(named.get('dir')) : '/tmp'}/${call.trace.randomName()}`;
  write(call, path);
  return path;
};

const environment: Entry = ({ call, args: [key, fallback] }) => call.shell.lookUp(textOf(key))?.[0] ?? fallback;
const withHome: Entry = ({ call, args }) => textOf(args[0]).replace(/^~(?=\/|$)/, () => shared.homeFolder(call));
const joins: Entry = ({ args }) => joinPaths(args) || '.';
const renames = shared.transfers({ moves: true, recursive: true, exact: true });
const renamesSelf = givenPath(renames);
const stemOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);

const FUNCTIONS: Entries = {
  ...each(
    ['open', 'io.open', 'io.FileIO', 'pathlib.Path.open', 'codecs.open', 'gzip.open', 'bz2.open', 'lzma.open'],
    opensStream,
  ),
  ...each(['tarfile.open', 'zipfile.ZipFile'], opens),
  ...each(['io.BytesIO', 'io.StringIO'], () => stream),
  'os.open': ({ call, args: [path, flags] }) =>
    open(call, path, flags instanceof Reference && flags.name === 'os.O_RDONLY' ? 'r' : 'w'),
  ...each(['os.remove', 'os.unlink', 'pathlib.Path.unlink'], shared.removes(false)),
  'os.chmod': shared.setsMode,
  'json.load': ({ call, args: [file] }) =>
    file instanceof Reference && file.name === 'sys.stdin' ? shared.fromJson(call.content()) : UNKNOWN,
  'json.loads': ({ args }) => shared.fromJson(textOf(args[0])),
  'sys.stdin.read': ({ call }) => call.content(),
  'shutil.rmtree': shared.removes(true),
  ...each(['pathlib.Path.write_text', 'pathlib.Path.write_bytes'], savesTo(0)),
  ...each(['os.rename', 'os.replace', 'os.renames', 'pathlib.Path.rename'], renames),
  'shutil.move': shared.transfers({ moves: true, recursive: true }),
  ...each(['shutil.copy', 'shutil.copy2'], shared.transfers({})),
  'shutil.copyfile': shared.transfers({ exact: true }),
  'shutil.copytree': shared.transfers({ recursive: true, exact: true }),
  'os.symlink': shared.transfers({ links: 'symbolic', exact: true }),
  'os.link': shared.transfers({ links: 'hard', exact: true }),
  ...each(
    [
      'os.truncate',
      'logging.FileHandler',
      'logging.basicConfig',
      'matplotlib.pyplot.savefig',
      'matplotlib.pyplot.imsave',
    ],
    savesTo(0),
  ),
  ...each(
    [
      'numpy.save',
      'numpy.savez',
      'numpy.savez_compressed',
      'numpy.savetxt',
      'scipy.io.savemat',
      'scipy.io.wavfile.write',
      'cv2.imwrite',
    ],
    savesTo(0),
  ),
  ...each(['urllib.request.urlretrieve', 'nbformat.write'], savesTo(1)),
  ...each(['fileinput.input', 'fileinput.FileInput'], ({ call, args, named }) => {
    const files = args[0] ?? named.get('files');
    if (truthOf(args[1] ?? named.get('inplace') ?? false) === false) return;
    editInPlace(
      call,
      (Array.isArray(files) ? files : [files]).map(textOf),
      'script',
      textOf(named.get('backup') ?? ''),
    );
  }),
  'sqlite3.connect': ({ call, args }) =>
    new Map([['<database>', textOf(args[0]) === ':memory:' ? null : call.shell.resolve(textOf(args[0]))]]),
  ...each(
    [
      'xml.etree.ElementTree.parse',
      'xml.etree.ElementTree.ElementTree',
      'lxml.etree.parse',
      'ruamel.yaml.YAML',
      'pypdf.PdfWriter',
      'PyPDF2.PdfWriter',
    ],
    () => new Map([[DOCUMENT, true]]),
  ),
  ...each(
    ['os.system', 'os.popen', 'subprocess.run', 'subprocess.call', 'subprocess.check_call', 'subprocess.check_output'],
    runs,
  ),
  ...each(['subprocess.Popen', 'subprocess.getoutput', 'subprocess.getstatusoutput'], runs),
  ...each(
    [
      'exec',
      'eval',
      'os.execv',
      'os.execvp',
      'os.execl',
      'os.execlp',
      'shutil.make_archive',
      'shutil.unpack_archive',
      'pandas.ExcelWriter',
    ],
    shared.isOpaque,
  ),
  ...each(['asyncio.create_subprocess_exec', 'asyncio.create_subprocess_shell'], shared.isOpaque),
  ...each(['exit', 'quit', 'sys.exit', 'os._exit'], shared.exits),
  input: shared.readsStdin,

  ...each(['pathlib.Path', 'pathlib.PurePath', 'pathlib.PosixPath', 'os.path.join'], joins),
  ...each(['os.getcwd', 'pathlib.Path.cwd'], shared.workingFolder),
  'pathlib.Path.home': ({ call }) => shared.homeFolder(call),
  'os.chdir': shared.changesFolder,
  ...each(
    ['os.makedirs', 'os.mkdir'],
    ({ call, args }) => void call.trace.files.addFolder(call.shell.resolve(textOf(args[0]))),
  ),
  ...each(['os.path.abspath', 'os.path.realpath'], shared.absolute),
  'os.path.expanduser': withHome,
  'os.path.dirname': ({ args }) => shared.parentOf(textOf(args[0])),
  'os.path.basename': ({ args }) => posix.basename(textOf(args[0])),
  'os.path.splitext': ({ args }) => [stemOf(textOf(args[0])), posix.extname(textOf(args[0])) || UNKNOWN],
  ...each(['os.getenv', 'os.environ.get'], environment),
  'os.walk': ({ args }) => [[`${textOf(args[0])}/${UNKNOWN}`, UNKNOWN, UNKNOWN]],
  ...each(['glob.glob', 'glob.iglob'], shared.globs),
  'tempfile.gettempdir': () => '/tmp',
  ...each(['tempfile.mkdtemp', 'tempfile.TemporaryDirectory'], shared.tempFolder),
  'tempfile.mkstemp': (invocation) => [UNKNOWN, tempFile(invocation) ?? UNKNOWN],
  'tempfile.NamedTemporaryFile': (invocation) => new Map([['name', tempFile(invocation) ?? UNKNOWN]]),

  ...each(['str', 'os.fspath', 'os.path.normpath', 'textwrap.dedent'], ({ args }) => textOf(args[0])),
  ...each(['list', 'tuple', 'set', 'frozenset', 'sorted', 'reversed', 'iter', 'tqdm.tqdm'], ({ args }) =>
    args.length > 0 ? [...itemsOf(args[0])] : [],
  ),
  ...each(
    ['dict', 'collections.OrderedDict'],
    ({ args: [source = []], named }) => new Map([...entriesOf(source), ...named]),
  ),
  'itertools.chain.from_iterable': ({ args }) => itemsOf(args[0]).flatMap(itemsOf),
  'itertools.chain': ({ args }) => args.flatMap(itemsOf),
  'shlex.split': ({ args }) => (/['"\\]/.test(textOf(args[0])) ? UNKNOWN : wordsOf(textOf(args[0]))),
  enumerate: ({ args: [items, start], named }) => {
    const offset = start ?? named.get('start') ?? 0;
    return Array.isArray(items) && typeof offset === 'number' ? items.map((item, at) => [at + offset, item]) : UNKNOWN;
  },
  zip: ({ args }) => itemsOf(args[0]).map((_, at) => args.map((items) => itemsOf(items)[at] ?? UNKNOWN)),
  map: ({ args: [callee, items], invoke }) => itemsOf(items).map((item) => invoke(callee, [item])),
  range: ({ args }) => {
    const [from = 0, to = 0, step = 1] = (args.length === 1 ? [0, ...args] : args).map(Number);
    return numbersBetween(from, to - Math.sign(step), step) ?? UNKNOWN;
  },
};

const METHODS: Entries = {
  ...each(['write_text', 'write_bytes'], ({ call, args: [path, text] }) => write(call, path, false, text)),
  open: (invocation) => (invocation.args[0] instanceof Map ? undefined : opensStream(invocation)),
  touch: ({ call, args }) => call.change(textOf(args[0]), { kind: 'file-op', method: 'script', creates: true }),
  unlink: shared.removes(false),
  chmod: shared.setsMode,
  ...each(['symlink_to', 'hardlink_to'], (invocation) =>
    shared.transfers({ links: 'hard', exact: true })({ ...invocation, args: invocation.args.toReversed() }),
  ),
  rename: (invocation) => (typeof invocation.args[1] === 'string' ? renamesSelf(invocation) : undefined),
  // A string's `replace` takes two arguments, and a path's takes one.
  replace: (invocation) => {
    const { args } = invocation;
    if (args.length === 2 && typeof args[1] === 'string')
      return (args[1] === UNKNOWN ? shared.isOpaque : renamesSelf)(invocation);
    return args.length === 3 ? shared.replaceAll(invocation) : undefined;
  },
  save: givenPath(savesTo(1)),
  ...each(['to_feather', 'to_hdf', 'to_xml', 'to_latex', 'write_json', 'write_excel'], savesTo(1)),
  ...each(
    [
      'savefig',
      'to_csv',
      'to_json',
      'to_excel',
      'to_parquet',
      'to_pickle',
      'to_html',
      'to_markdown',
      'write_csv',
      'write_parquet',
      'tofile',
    ],
    savesTo(1),
  ),
  write: onDocument(savesTo(1)),
  ...each(['dump', 'dump_all'], onDocument(savesTo(2))),
  extractall: ({ call, args: [, folder = '.'] }) => call.mayRewrite(textOf(folder)),
  cursor: shared.first,
  ...each(['execute', 'executemany', 'executescript'], ({ call, args: [receiver, sql] }) => {
    const database = receiver instanceof Map ? receiver.get('<database>') : null;
    if (database) runSql(call, textOf(database), textOf(sql));
  }),
  exec_module: shared.isOpaque,

  joinpath: joins,
  ...each(['resolve', 'absolute'], shared.absolute),
  expanduser: withHome,
  as_posix: shared.first,
  with_suffix: ({ args }) => stemOf(textOf(args[0])) + textOf(args[1]),
  with_name: ({ args }) => `${shared.parentOf(textOf(args[0]))}/${textOf(args[1])}`,
  glob: ({ args }) => [`${textOf(args[0])}/${asGlob(textOf(args[1]))}`],
  rglob: ({ args }) => [`${textOf(args[0])}/${GLOB}**/${asGlob(textOf(args[1]))}`],
  iterdir: ({ args }) => [`${textOf(args[0])}/${GLOB}*`],

  format: ({ args: [template, ...args], named }) => filled(textOf(template), /\{(\w*)([^{}]*)\}/g, args, named),
  join: ({ args: [separator, items] }) => bounded(itemsOf(items).map(textOf).join(textOf(separator))),
  splitlines: ({ args }) => (isKnown(textOf(args[0])) ? linesOf(textOf(args[0])) : UNKNOWN),
  get: ({ args: [record, key] }) =>
    record instanceof Map && !record.has(UNKNOWN) ? record.get(textOf(key)) : undefined,
  items: ({ args }) => shared.pairsOf(args[0]),
  // The keys, which are often paths, are kept. The values may have been there before.
  update: ({ args: [receiver, source = []], named }) => {
    if (receiver instanceof Map) for (const [key] of [...entriesOf(source), ...named]) receiver.set(key, UNKNOWN);
    else if (Array.isArray(receiver)) receiver.push(...itemsOf(source));
  },
  setdefault: ({ args: [receiver, key] }) => void (receiver instanceof Map && receiver.set(textOf(key), UNKNOWN)),
  removesuffix: shared.onText((text, end = '') =>
    text.endsWith(end) ? text.slice(0, text.length - end.length) : text,
  ),
  removeprefix: shared.onText((text, start = '') => (text.startsWith(start) ? text.slice(start.length) : text)),
  __slice__: shared.slices,
};

const functions = byName(FUNCTIONS, MODULE_FUNCTIONS);
const methods = byName(shared.sharedMethods, METHODS);

function property(text: string, key: string): Value {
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

function isHarmless(name: string): boolean {
  const [module = '', inner] = name.split('.');
  if (inner === undefined)
    return BUILTINS.includes(name) || /^[A-Z]\w*(?:Error|Exception|Exit|Warning)$|^Exception$/.test(name);
  return MODULES.includes(module) || MODULES.includes(`${module}.${inner}`);
}

export function runPython(call: Call, source: string, argv: string[]): void {
  const data = (name: string): Value | undefined => {
    if (name === 'sys.stdin') call.input();
    if (name === 'sys.argv') return argv;
    if (name === '__name__') return '__main__';
    if (name === '__file__') return call.shell.resolve(argv[0] ?? UNKNOWN);
    if (name === 'os.devnull') return '/dev/null';
    if (name === 'os.sep') return '/';
    if (name === 'sys.executable') return 'python';
    return name.startsWith('os.environ.') ? call.shell.lookUp(name.slice('os.environ.'.length))?.[0] : undefined;
  };
  const library: Library = { functions, methods, isHarmless, data, property, passesSelf: true };
  if (argv[0]?.includes('/')) addToSearchPath(call, shared.parentOf(argv[0]));
  const [script = '-'] = argv;
  const spellings =
    script === '-' ? ['<stdin>'] : script === '-c' ? ['<string>'] : [script, call.shell.resolve(script)];
  const { clues, reach } = call.trace;
  if (clues.couldNotParse(spellings)) {
    call.fail();
    return;
  }
  const traceback = clues.tracebackOf(spellings);
  // The lines of a traceback mean nothing in a text that may differ from the one that ran.
  const isSameText = isKnown(source) && !reach.isFromDisk;
  const { tree, isBroken, hasFailed } = parse(
    call,
    source,
    isSameText && !MAY_OUTLIVE_ERROR.test(source) ? traceback : undefined,
  );
  if (isBroken) call.opaque('unparsed');
  call.trace.reach.doubting(isBroken, () => runTree(call, library, tree));
  if (hasFailed) call.fail();
}
