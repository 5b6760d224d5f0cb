// Methods of objects. An object's type is seldom known, so a method is judged by its name, and any other is opaque.
import { byName, each } from '../../shell/tables.js';
import { isKnown, UNKNOWN } from '../../trace/text.js';
import { writeContent } from './content.js';
import { callStatic } from './dotnet.js';
import { forEachObject } from './loops.js';
import { dotnetPath } from './paths.js';
import type { Runspace } from './runspace.js';
import { runCallback, runForObject, runScript } from './scripts.js';
import { is, objectsOf, type PsValue, perhaps, textOf } from './values.js';

const MAX_REWRITTEN_LENGTH = 1000;

/** Methods of text, dates, lists, XML and the like. Those that write to a stream count where it is opened. */
const HARMLESS = new Set([
  'trim',
  'trimstart',
  'trimend',
  'tolower',
  'toupper',
  'tolowerinvariant',
  'toupperinvariant',
  'tostring',
  'replace',
  'split',
  'substring',
  'indexof',
  'lastindexof',
  'contains',
  'containskey',
  'startswith',
  'endswith',
  'equals',
  'compareto',
  'padleft',
  'padright',
  'tochararray',
  'toarray',
  'normalize',
  'gettype',
  'getenumerator',
  'getrange',
  'getbytes',
  'getstring',
  'getbytecount',
  'getpreamble',
  'match',
  'matches',
  'ismatch',
  'where',
  'adddays',
  'addhours',
  'addminutes',
  'addseconds',
  'addmilliseconds',
  'addmonths',
  'addyears',
  'touniversaltime',
  'tolocaltime',
  'subtract',
  'selectnodes',
  'selectsinglenode',
  'getattribute',
  'setattribute',
  'createelement',
  'appendchild',
  'removechild',
  'load',
  'loadxml',
  'computehash',
  'append',
  'appendline',
  'read',
  'readline',
  'readtoend',
  'peek',
  'write',
  'writeline',
  'flush',
  'close',
  'dispose',
  'stop',
  'restart',
  'waitforexit',
  'kill',
  'refresh',
]);
const CHANGES_COLLECTION = new Set([
  'add',
  'addrange',
  'insert',
  'insertrange',
  'remove',
  'removeat',
  'removerange',
  'removeall',
  'clear',
  'sort',
  'reverse',
  'push',
  'pop',
]);
/** These do to a file what the method of `[IO.File]` does. */
const OF_FILE = byName({ moveto: 'move', copyto: 'copy', ...each(['create', 'createtext'], 'create') });

export function callMethod(ps: Runspace, object: PsValue, spelled: string, args: PsValue[]): PsValue {
  const name = spelled.toLowerCase();
  const [first] = args;
  if (is('type', object)) return callStatic(ps, object.name, name, args);
  if (is('block', object) && name === 'invoke') {
    const given = args.map((value) => ({ value }));
    return runScript(ps, object.script, given, null);
  }
  if (name === 'foreach' && is('block', first))
    return forEachObject(ps, objectsOf(object), (round, each) => runForObject(round, first.script, each));
  if (is('item', object) && name !== 'where') return callOnItem(ps, object.path, name, args);
  runCallback(ps, args);
  if (name === 'where') return objectsOf(object).map(perhaps);
  if (name === 'save' && first !== undefined) writeContent(ps, dotnetPath(ps, first), [UNKNOWN], 'script', false);
  else if (CHANGES_COLLECTION.has(name)) ps.forgetCollections();
  else if (!HARMLESS.has(name)) return ps.opaque('script');
  if (is('content', object) && name === 'replace') return object;
  return typeof object === 'string' ? callOnText(object, name, args.map(textOf)) : UNKNOWN;
}

function callOnItem(ps: Runspace, path: string, name: string, args: PsValue[]): PsValue {
  if (name === 'tostring') return path;
  if (name === 'delete') return callStatic(ps, args.length > 0 ? 'io.directory' : 'io.file', name, [path, ...args]);
  return callStatic(ps, 'io.file', OF_FILE.get(name) ?? UNKNOWN, [path, ...args]);
}

function callOnText(text: string, name: string, args: string[]): PsValue {
  const all = text + args.join('');
  if (!isKnown(all) || all.length > MAX_REWRITTEN_LENGTH) return UNKNOWN;
  const [first, second] = args;
  if (name === 'replace' && args.length === 2 && first) return text.split(first).join(second);
  if (first !== undefined) return UNKNOWN;
  if (name === 'trim') return text.trim();
  if (name === 'tolower') return text.toLowerCase();
  if (name === 'toupper') return text.toUpperCase();
  return name === 'tostring' ? text : UNKNOWN;
}
