import { editInPlace, runSql } from '../../files/rewrites.js';
import { each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import * as shared from '../library.js';
import { type LibraryEntries, type LibraryEntry, open, write } from '../library.js';
import { Handle, Reference, textOf, truthOf } from '../values.js';
import { replaceOnce, textFileFor, writeTo } from './text-files.js';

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

/** What is saved to an open file or a buffer goes to no new path. */
const stream = new Reference('io.IOBase');

const opens: LibraryEntry = ({ call, args: [path, mode], named }) => {
  if (named.has('fileobj') || path === stream) return;
  const fallback = named.has('**') ? UNKNOWN : undefined;
  open(call, path ?? named.get('file') ?? named.get('name'), mode ?? named.get('mode') ?? fallback);
};

const opensStream: LibraryEntry = (invocation) => opens(invocation) ?? stream;

const opensFile: LibraryEntry = (invocation) => {
  const file = textFileFor(invocation);
  opens(invocation);
  return file ?? stream;
};

/** A document's `write` or `dump` takes a path, where a file's takes text. */
const onDocument =
  (entry: LibraryEntry): LibraryEntry =>
  (invocation) => {
    const [receiver] = invocation.args;
    return receiver instanceof Handle && receiver.kind === 'document' ? entry(invocation) : undefined;
  };

/** Other classes have a `save` or a `rename` too: on an unknown object, a bare word is taken for no path. */
const givenPath =
  (entry: LibraryEntry): LibraryEntry =>
  (invocation) => {
    const [receiver, argument] = invocation.args;
    return receiver === UNKNOWN && /^[\w -]*$/.test(textOf(argument)) ? undefined : entry(invocation);
  };

/** For `frame.to_csv(path)` and the like; without a path they return text. */
const savesTo =
  (position: number): LibraryEntry =>
  ({ call, args, named }) => {
    const path = args[position] ?? [...named].find(([name]) => PATH_PARAMETERS.includes(name))?.[1];
    if (typeof path === 'string') write(call, path, named.get('mode') === 'a');
  };

const tempFile: LibraryEntry = ({ call, named }) => {
  const path = `${named.has('dir') ? textOf(named.get('dir')) : '/tmp'}/${call.trace.randomName()}`;
  write(call, path);
  return path;
};

const renames = shared.transfers({ moves: true, recursive: true, exact: true });
const renamesSelf = givenPath(renames);

export const FILE_FUNCTIONS: LibraryEntries = {
  ...each(['open', 'io.open'], opensFile),
  ...each(['io.FileIO', 'pathlib.Path.open', 'codecs.open', 'gzip.open', 'bz2.open', 'lzma.open'], opensStream),
  ...each(['gzip.GzipFile', 'bz2.BZ2File', 'lzma.LZMAFile'], opensStream),
  ...each(
    ['tarfile.open', 'tarfile.TarFile', 'zipfile.ZipFile'],
    (invocation) => opens(invocation) ?? new Handle('archive'),
  ),
  'argparse.FileType': ({ call, args: [mode] }) => open(call, UNKNOWN, mode),
  ...each(['shutil.copymode', 'shutil.copystat'], (invocation) =>
    shared.setsMode({ ...invocation, args: invocation.args.slice(1) }),
  ),
  ...each(['io.BytesIO', 'io.StringIO'], () => stream),
  'os.open': ({ call, args: [path, flags] }) =>
    open(call, path, flags instanceof Reference && flags.name === 'os.O_RDONLY' ? 'r' : 'w'),
  ...each(['os.remove', 'os.unlink', 'pathlib.Path.unlink'], shared.removes(false)),
  'os.chmod': shared.setsMode,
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
      'logging.handlers.RotatingFileHandler',
      'logging.handlers.TimedRotatingFileHandler',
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
  ...each(['urllib.request.urlretrieve', 'nbformat.write', 'torch.save', 'joblib.dump'], savesTo(1)),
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
    new Handle('database', textOf(args[0]) === ':memory:' ? undefined : call.shell.resolve(textOf(args[0]))),
  ...each(
    [
      'xml.etree.ElementTree.parse',
      'xml.etree.ElementTree.ElementTree',
      'lxml.etree.parse',
      'ruamel.yaml.YAML',
      'pypdf.PdfWriter',
      'PyPDF2.PdfWriter',
    ],
    () => new Handle('document'),
  ),
  'tempfile.mkstemp': (invocation) => [UNKNOWN, tempFile(invocation) ?? UNKNOWN],
  'tempfile.NamedTemporaryFile': (invocation) => new Map([['name', tempFile(invocation) ?? UNKNOWN]]),
};

export const FILE_METHODS: LibraryEntries = {
  ...each(['write_text', 'write_bytes'], ({ call, args: [path, text] }) => write(call, path, false, text)),
  open: (invocation) =>
    invocation.args[0] instanceof Map || invocation.args[0] instanceof Handle ? undefined : opensFile(invocation),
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
    return args.length === 3 ? shared.replaceAll(invocation) : replaceOnce(invocation);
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
      'write_html',
      'write_image',
      'save_pretrained',
      'to_netcdf',
      'to_file',
    ],
    savesTo(1),
  ),
  write: (invocation) => {
    const [receiver, text] = invocation.args;
    writeTo(receiver, invocation.call, text);
    return onDocument(savesTo(1))(invocation);
  },
  ...each(['dump', 'dump_all'], onDocument(savesTo(2))),
  extractall: ({ call, args: [, folder], named }) => call.mayRewrite(textOf(folder ?? named.get('path') ?? '.')),
  extract: ({ call, args: [archive, , folder], named }) => {
    if (archive instanceof Handle) call.mayRewrite(textOf(folder ?? named.get('path') ?? '.'));
  },
  cursor: shared.first,
  ...each(['execute', 'executemany', 'executescript'], ({ call, args: [receiver, sql] }) => {
    if (receiver instanceof Handle && receiver.path) runSql(call, receiver.path, textOf(sql));
  }),
};
