import { numbersBetween } from '../../bash/braces.js';
import { each } from '../../shell/tables.js';
import { bounded, isKnown, linesOf, UNKNOWN, wordsOf } from '../../trace/text.js';
import type { LibraryEntries } from '../library.js';
import * as shared from '../library.js';
import { entriesOf, filled, itemsOf, Reference, textOf } from '../values.js';

export const DATA_FUNCTIONS: LibraryEntries = {
  'json.load': ({ call, args: [file] }) =>
    file instanceof Reference && file.name === 'sys.stdin' ? shared.fromJson(call.content()) : UNKNOWN,
  'json.loads': ({ args }) => shared.fromJson(textOf(args[0])),
  'sys.stdin.read': ({ call }) => call.content(),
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

export const DATA_METHODS: LibraryEntries = {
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
