// Follows a file's text through the usual edit: read it, replace a passage, write it back. `recover` replays a script in
// this way on a version that it knows. Nothing here has an effect unless the setting asks to follow text.
import type { Call } from '../../shell/call.js';
import { bounded, isKnown, UNKNOWN } from '../../trace/text.js';
import { type LibraryCall, type LibraryEntries, type LibraryEntry, replaceFirst, write } from '../library.js';
import { Handle, textOf, type Value } from '../values.js';

const PLAIN_MODE = /^[rwa]t?$/;

class TextFile extends Handle {
  constructor(
    override readonly path: string,
    /** What the file holds, with all that was written so far. */
    public text: string,
  ) {
    super('file');
  }
}

/** Call it before the opening is recorded, since that forgets what the file held. */
export function textFileFor({ call, args: [path, given], named }: LibraryCall): Handle | undefined {
  const mode = textOf(given ?? named.get('mode') ?? 'r');
  if (!call.trace.setting.followsText || typeof path !== 'string' || !PLAIN_MODE.test(mode)) return;
  // Another newline or encoding would give other bytes.
  const isUtf8 = /^utf-?8$/i.test(textOf(named.get('encoding') ?? 'utf8'));
  if (!isUtf8 || named.has('newline')) return;
  return new TextFile(call.shell.resolve(path), mode.startsWith('w') ? '' : textAt(call, path));
}

const textAt = (call: Call, path: string): string => call.trace.files.contentOf(call.shell.resolve(path));

export function writeTo(file: Value | undefined, call: Call, text: Value | undefined): void {
  if (!(file instanceof TextFile)) return;
  file.text = bounded(file.text + textOf(text));
  write(call, file.path, false, file.text);
}

/** `text.replace(old, new, 1)` */
export const replaceOnce: LibraryEntry = (invocation) => {
  if (!invocation.call.trace.setting.followsText || invocation.args[3] !== 1) return;
  return replaceFirst(invocation);
};

/** For cutting out what lies between two markers. */
const placeOf: LibraryEntry = ({ args: [whole, part, start = 0, end] }) => {
  const [text, sought] = [textOf(whole), textOf(part)];
  const isPlain = typeof start === 'number' && start >= 0 && end === undefined;
  if (isPlain && isKnown(text + sought)) return text.indexOf(sought, start);
};

/** Only for when text is followed: a method with an entry no longer runs the functions that it is handed. */
export const TEXT_FILE_METHODS: LibraryEntries = {
  index: placeOf,
  find: placeOf,
  read: ({ args: [file, size] }) => (file instanceof TextFile && size === undefined ? file.text : undefined),
  read_text: ({ call, args: [path] }) => (isKnown(textOf(path)) ? textAt(call, textOf(path)) : undefined),
  writelines: ({ call, args: [file] }) => writeTo(file, call, UNKNOWN),
};
