// .NET's types: casts, constructors and static methods. A type that is not listed here is opaque.

import { remove, transfer } from '../../files/operations.js';
import { Call } from '../../shell/call.js';
import { byName, each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import { hide, readContent, writeContent } from './content.js';
import { dotnetPath, extensionOf, leafOf, parentOf, withoutExtension, withSlashes } from './paths.js';
import type { Runspace } from './runspace.js';
import { runCallback } from './scripts.js';
import { is, isKnownScalar, itemAt, numberOf, objectsOf, type PsValue, textOf, truthOf } from './values.js';

type Method = (ps: Runspace, args: PsValue[]) => PsValue;

/** No method of these, and no way to make one, changes a file. */
const HARMLESS_TYPES = new Set([
  'string',
  'char',
  'int',
  'int16',
  'int32',
  'int64',
  'uint32',
  'uint64',
  'long',
  'byte',
  'bool',
  'boolean',
  'double',
  'single',
  'float',
  'decimal',
  'object',
  'array',
  'hashtable',
  'ordered',
  'pscustomobject',
  'psobject',
  'switch',
  'void',
  'ref',
  'regex',
  'xml',
  'xml.xmldocument',
  'math',
  'convert',
  'bitconverter',
  'datetime',
  'datetimeoffset',
  'timespan',
  'guid',
  'version',
  'uri',
  'enum',
  'random',
  'console',
  'environment',
  'io.path',
  'io.memorystream',
  'io.streamreader',
  'io.stringreader',
  'diagnostics.stopwatch',
  'net.dns',
  'net.webutility',
]);
const HARMLESS_FAMILY = /^(?:text|collections|globalization|linq|security\.cryptography)\./;

const isHarmless = (type: string): boolean =>
  HARMLESS_TYPES.has(type.replace(/\[\]$/, '')) || HARMLESS_FAMILY.test(type);

const callFrom = (ps: Runspace): Call => new Call(ps.shell, 'script', []);

function writer(appends: boolean): Method {
  return (ps, [path, content = UNKNOWN]) => {
    hide(ps, objectsOf(content));
    writeContent(ps, dotnetPath(ps, path), objectsOf(content), 'script', appends);
    return [];
  };
}

function reader(isRaw: boolean): Method {
  return (ps, [path]) => readContent(ps, dotnetPath(ps, path), 'script', isRaw);
}

function mover(how: { moves: boolean; recursive?: boolean }): Method {
  return (ps, [from, to]) => {
    transfer(callFrom(ps), [dotnetPath(ps, from)], dotnetPath(ps, to), { ...how, exact: true });
    return UNKNOWN;
  };
}

function remover(isFolder: boolean): Method {
  return (ps, [path]) => {
    remove(callFrom(ps), dotnetPath(ps, path), isFolder);
    return [];
  };
}

const openForWriting: Method = (ps, [path, appends = false]) => {
  writeContent(ps, dotnetPath(ps, path), [UNKNOWN], 'script', appends === true);
  return UNKNOWN;
};

const onPath =
  (work: (path: string) => string): Method =>
  (_, [path = UNKNOWN]) =>
    work(textOf(path));

/** A part that is absolute starts the path anew. */
const combine: Method = (_, parts) =>
  parts
    .flatMap(objectsOf)
    .map((part) => withSlashes(textOf(part)))
    .reduce((path, part) => (path === '' || /^(?:\/|\w:)/.test(part) ? part : `${path}/${part}`), '');

const tempFolder = (ps: Runspace): string => textOf(ps.get('env:temp'));

export const newTempFile = (ps: Runspace): string => `${tempFolder(ps)}/tmp${ps.trace.randomName()}.tmp`;

const inType = (type: string, methods: Record<string, Method>): Record<string, Method> =>
  Object.fromEntries(Object.entries(methods).map(([name, method]) => [`${type}::${name}`, method]));

const givesUnknown: Method = () => UNKNOWN;

const METHODS = byName<Method>(
  inType('io.file', {
    ...each(['writealltext', 'writealllines'], writer(false)),
    ...each(['appendalltext', 'appendalllines'], writer(true)),
    writeallbytes: (ps, [path = UNKNOWN]) => openForWriting(ps, [path]),
    ...each(['create', 'createtext', 'openwrite'], openForWriting),
    appendtext: (ps, [path = UNKNOWN]) => openForWriting(ps, [path, true]),
    readalltext: reader(true),
    ...each(['readalllines', 'readlines'], reader(false)),
    ...each(['exists', 'readallbytes', 'openread', 'opentext', 'getlastwritetime', 'getattributes'], givesUnknown),
    copy: mover({ moves: false }),
    move: mover({ moves: true }),
    delete: remover(false),
  }),
  inType('io.directory', {
    ...each(['exists', 'getfiles', 'getdirectories', 'enumeratefiles', 'createdirectory'], givesUnknown),
    getcurrentdirectory: (ps) => ps.startFolder,
    move: mover({ moves: true, recursive: true }),
    delete: remover(true),
  }),
  inType('io.path', {
    combine,
    getfullpath: (ps, args) => (args.length === 1 ? dotnetPath(ps, args[0]) : UNKNOWN),
    getfilename: onPath(leafOf),
    getdirectoryname: onPath(parentOf),
    getextension: onPath(extensionOf),
    getfilenamewithoutextension: onPath((path) => withoutExtension(leafOf(path))),
    gettemppath: (ps) => `${tempFolder(ps)}/`,
    gettempfilename: newTempFile,
  }),
  { 'io.streamwriter::new': openForWriting },
  each(['io.fileinfo::new', 'io.directoryinfo::new'], (ps, [path]) => itemAt(dotnetPath(ps, path))),
);

export function callStatic(ps: Runspace, type: string, name: string, args: PsValue[]): PsValue {
  const method = METHODS.get(`${type}::${name}`);
  if (method) return method(ps, args);
  if (!isHarmless(type)) return ps.opaque('script');
  runCallback(ps, args);
  // `Sort`, `Reverse` and `Copy` change the list that they are given.
  if (type === 'array') ps.forgetCollections();
  return UNKNOWN;
}

/** A cast to any other type runs its constructor. */
export function cast(ps: Runspace, type: string, value: PsValue): PsValue {
  if (type === 'void') return [];
  if (type === 'string') return textOf(value);
  if (type === 'bool') return truthOf(value) ?? UNKNOWN;
  if (type === 'int' && Number.isInteger(numberOf(value))) return numberOf(value);
  if (type === 'string[]' && objectsOf(value).every(isKnownScalar)) return objectsOf(value).map(textOf);
  if (is('table', value) && ['hashtable', 'ordered', 'pscustomobject'].includes(type)) return value;
  return callStatic(ps, type, 'new', [value]);
}
