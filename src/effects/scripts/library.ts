// What a language's library must tell the evaluator, and the entries that both languages share.

import { posix } from 'node:path';
import { remove, setMode, type Transfer, transfer } from '../files/operations.js';
import type { Call } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { parseJson } from '../tasks/json.js';
import { asGlob, bounded, isKnown, UNKNOWN, unknownAt, wordsOf } from '../trace/text.js';
import type { Machine } from './machine.js';
import { combine, type Fields, itemsOf, textOf, truthOf, type Value } from './values.js';

export interface LibraryCall {
  call: Call;
  machine: Machine;
  /** For a method, its receiver comes first. */
  args: Value[];
  named: Fields;
  /** Calls a function of the script. */
  invoke(callee: Value | undefined, args: Value[]): Value;
}

/** Returns the call's value; nothing means unknown. */
// biome-ignore lint/suspicious/noConfusingVoidType: most entries only report a change
export type LibraryEntry = (invocation: LibraryCall) => Value | void;

export type LibraryEntries = Record<string, LibraryEntry>;

export interface Library {
  /** By dotted name. */
  functions: Map<string, LibraryEntry>;
  /** By the method's name alone, since the receiver's class is seldom known. */
  methods: Map<string, LibraryEntry>;
  /** Whether a function that has no entry is known to change no file. Any other call is opaque. */
  isHarmless(name: string): boolean;
  /** The value of a dotted name that is data, such as `sys.argv`. */
  data(name: string): Value | undefined;
  /** A property of a string or a path. */
  property(text: string, key: string): Value;
  /** Methods take their instance as the first parameter. */
  passesSelf: boolean;
}

/** Tells a mode from the member's name that an archive's `open` takes in the same place. */
const MODE = /^[rwaxbts+]{1,4}(?:[:|]\w*)?$/;

export function write(call: Call, path: Value | undefined, appends = false, text?: Value): void {
  // A number is a descriptor that is already open.
  if (typeof path === 'number') return;
  const before = appends ? call.content(textOf(path)) : '';
  call.change(textOf(path), {
    method: 'script',
    action: appends ? 'append' : 'write',
    creates: true,
    text: before + textOf(text),
    appended: appends ? textOf(text) : undefined,
  });
}

/** Opening is what makes or empties a file, so the writes that follow need not be followed. */
export function open(call: Call, path: Value | undefined, mode: Value | undefined): void {
  if (path === 0 || path === '/dev/stdin') call.input();
  const flags = mode === undefined ? 'r' : textOf(mode);
  if (!isKnown(flags)) call.change(textOf(path), { method: 'script', isPossible: true });
  else if (!MODE.test(flags)) return;
  else if (/^[^:|]*[wax]/.test(flags)) write(call, path, flags.includes('a'));
  else if (flags.includes('+')) call.change(textOf(path), { method: 'script' });
}

export const removes =
  (recursive: boolean): LibraryEntry =>
  ({ call, args }) =>
    remove(call, textOf(args[0]), recursive, 'script');

export const setsMode: LibraryEntry = ({ call, args: [path, mode] }) =>
  setMode(
    call,
    textOf(path),
    typeof mode === 'number' ? mode.toString(8).padStart(3, '0') : textOf(mode),
    false,
    'script',
  );

/** Known JSON, such as a hook's input, as a value of the script. */
export function fromJson(text: string): Value {
  const convert = (json: unknown): Value => {
    if (Array.isArray(json)) return json.map(convert);
    if (typeof json !== 'object' || json === null) return json === undefined ? UNKNOWN : (json as Value);
    return new Map(Object.entries(json).map(([key, item]) => [key, convert(item)]));
  };
  return isKnown(text) ? convert(parseJson(text)) : UNKNOWN;
}

export const transfers =
  (how: Transfer): LibraryEntry =>
  ({ call, args, named }) => {
    const [from = named.get('src'), to = named.get('dst')] = args;
    transfer(call, [textOf(from)], textOf(to), { ...how, method: 'script' });
  };

/** Runs shell source, or a program with its arguments. */
export function spawn(call: Call, command: Value | undefined, folder: Value | undefined): void {
  const shell = call.shellIn(folder === undefined ? '.' : textOf(folder));
  shell.stdin = { text: UNKNOWN, reads: [] };
  if (Array.isArray(command)) call.run(command.map(textOf), shell);
  else call.runScript(textOf(command), shell);
  call.answersForItself();
}

export const first: LibraryEntry = ({ args }) => args[0];
export const isOpaque: LibraryEntry = ({ call }) => call.opaque();
export const exits: LibraryEntry = ({ machine, args: [code] }) => {
  machine.halt = truthOf(code ?? 0) ? 'fail' : 'exit';
};
export const readsStdin: LibraryEntry = ({ call }) => void call.input();
export const workingFolder: LibraryEntry = ({ call }) => call.shell.cwd;
export const absolute: LibraryEntry = ({ call, args }) => call.shell.resolve(textOf(args[0]));
export const globs: LibraryEntry = ({ args }) => [asGlob(textOf(args[0]))];
export const tempFolder: LibraryEntry = ({ call }) => `/tmp/${call.trace.randomName()}`;
export const homeFolder = (call: Call): string => call.shell.lookUp('HOME')?.[0] ?? UNKNOWN;
export const parentOf = (path: string): string => (unknownAt(path) === 0 ? UNKNOWN : posix.dirname(path));

export const changesFolder: LibraryEntry = ({ call, args }) => {
  call.shell = call.shellIn(textOf(args[0]));
};

export const pairsOf = (value: Value | undefined): Value => (value instanceof Map ? [...value] : UNKNOWN);
export const fieldValuesOf = (value: Value | undefined): Value =>
  value instanceof Map ? [...value.values()] : UNKNOWN;

/** A method of strings, which gives an answer only when the receiver and the arguments are known. */
export function onText(work: (text: string, ...args: string[]) => Value): LibraryEntry {
  return ({ args }) => {
    const [text = UNKNOWN, ...rest] = args.map(textOf);
    return isKnown(text) && rest.every(isKnown) ? work(text, ...rest) : UNKNOWN;
  };
}

function onList(work: (list: Value[], args: Value[]) => void): LibraryEntry {
  return ({ args: [list, ...args] }) => (Array.isArray(list) ? work(list, args) : undefined);
}

export const replaceAll = onText((text, old = '', now = '') => bounded(text.replaceAll(old, () => now)));
export const replaceFirst = onText((text, old = '', now = '') => text.replace(old, () => now));

export const sharedMethods: LibraryEntries = {
  ...each(
    ['append', 'push', 'add', 'unshift'],
    onList((list, args) => void list.push(...args)),
  ),
  extend: onList((list, [more]) => void list.push(...itemsOf(more))),
  ...each(
    ['remove', 'pop', 'shift', 'insert', 'splice', 'clear', 'discard'],
    onList((list) => void list.splice(0, list.length, UNKNOWN)),
  ),
  ...each(
    ['strip', 'trim'],
    onText((text, ...chars) => (chars.length > 0 ? UNKNOWN : text.trim())),
  ),
  ...each(
    ['lower', 'toLowerCase'],
    onText((text) => text.toLowerCase()),
  ),
  ...each(
    ['upper', 'toUpperCase'],
    onText((text) => text.toUpperCase()),
  ),
  ...each(
    ['startswith', 'startsWith'],
    onText((text, start = '') => text.startsWith(start)),
  ),
  ...each(
    ['endswith', 'endsWith'],
    onText((text, end = '') => text.endsWith(end)),
  ),
  split: onText((text, separator, limit) =>
    limit ? UNKNOWN : separator === undefined ? wordsOf(text) : text.split(separator),
  ),
  includes: ({ args: [list = UNKNOWN, item = UNKNOWN] }) => combine('in', item, list),
  values: ({ args: [receiver] }) => (Array.isArray(receiver) ? receiver : fieldValuesOf(receiver)),
  keys: ({ args: [receiver] }) => (receiver instanceof Map ? itemsOf(receiver) : UNKNOWN),
  ...each(['copy', 'toString', 'encode', 'decode', 'sort', 'toSorted'], first),
};

export const slices: LibraryEntry = ({ args: [whole, from = null, to = null, step] }) => {
  const isBound = (value: Value): value is number | null => value === null || typeof value === 'number';
  const isSliceable = Array.isArray(whole) || (typeof whole === 'string' && isKnown(whole));
  if (!isSliceable || !isBound(from) || !isBound(to) || step !== undefined) return UNKNOWN;
  const part = whole.slice(from ?? 0, to ?? undefined);
  // An item that is not known may stand for many, of which the slice still holds some.
  return Array.isArray(whole) && part.length === 0 && !whole.every((item) => isKnown(textOf(item))) ? UNKNOWN : part;
};
