// Text that is only partly known. The marks are Unicode noncharacters, which are set aside for such internal use,
// so that joining, splitting and slicing work on partly known text as on any other string.
import { textMatcherOf } from '../../model/pattern.js';

/** Stands for any text. */
export const UNKNOWN = '\uFDD0';
/** Precedes a wildcard that the shell would match against the disk. */
export const GLOB = '\uFDD1';
/** Stands for the random part of a temp name: unknown, but the same wherever it occurs. */
export const RANDOM = '\uFDD2';

const ANY_MARK = /[\uFDD0-\uFDD2]/;
const UNKNOWN_MARK = /[\uFDD0\uFDD2]/;
const MAX_TEXT_LENGTH = 1 << 20;

export const isKnown = (text: string): boolean => !ANY_MARK.test(text);

/** The index at which the unknown part starts, or -1. Wildcards do not count. */
export const unknownAt = (text: string): number => text.search(UNKNOWN_MARK);

/** The deepest folder that a partly known path surely lies in. */
export function knownFolderOf(path: string): string {
  const mark = path.search(ANY_MARK);
  return path.slice(0, path.lastIndexOf('/', mark < 0 ? path.length : mark)) || '/';
}

export const asGlob = (text: string): string => text.replace(/[*?]/g, `${GLOB}$&`);

export const unmarked = (text: string): string => text.replaceAll(GLOB, '');

/** Keeps text that doubles in a loop from filling the memory. */
export const bounded = (text: string): string => (text.length > MAX_TEXT_LENGTH ? UNKNOWN : text);

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '0': '\0', '\\': '\\' };

/** Decodes the backslash escapes that `printf`, `echo -e` and Python share. */
export const unescaped = (text: string): string => text.replace(/\\([ntr0\\])/g, (_, char) => ESCAPES[char] ?? char);

const MAX_MATCHED_LENGTH = 300;

/** A test for a shell pattern, whose `*` also matches slashes; null where it is not known, or either text is long. */
export function matcher(pattern: string, subject: string): ((text: string) => boolean) | null {
  if (unknownAt(pattern) >= 0 || pattern.includes(`${GLOB}(`)) return null;
  if (Math.max(pattern.length, subject.length) > MAX_MATCHED_LENGTH) return null;
  // Only the marked wildcards count, so every other sign is escaped.
  const glob = pattern.replace(/\uFDD1(\[[^\]]*\]|.)|\W/gs, (sign, wildcard?: string) => wildcard ?? `\\${sign}`);
  return textMatcherOf(glob);
}

const MAX_SHOWN_LENGTH = 80;

/** Text for a person: its first line, with `…` for what is not known. */
export const readable = (text: string): string => unmarked(text).replace(/[\uFDD0\uFDD2]|\n.*/gs, '…');

/** The words of a command. Without its quotes, a secret of several words would be masked only in part. */
export const spelled = (words: string[]): string =>
  readable(words.map((word) => (/[\s;&|<>()'"]/.test(word) ? quoted(word) : word)).join(' '));

/** The same, shortened. */
export function shown(words: string[]): string {
  const line = spelled(words);
  return line.length > MAX_SHOWN_LENGTH ? `${line.slice(0, MAX_SHOWN_LENGTH)}…` : line;
}

/** A word as shell source. */
export const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
