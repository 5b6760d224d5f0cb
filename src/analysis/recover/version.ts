// What a file held at one moment, and how well that is known.
import { isUtf8 } from 'node:buffer';

/** Where content came from. docs/recover.md explains each. */
export type Basis =
  | 'recorder'
  | 'backup'
  | 'edit'
  | 'diff'
  | 'command'
  | 'read'
  | 'output'
  | 'git'
  | 'git-index'
  | 'git-stash'
  | 'git-history'
  | 'disk'
  | 'new-file';

/** The bytes of a symbolic link are the path that it leads to. */
export type Content = { exists: false } | { exists: true; bytes: Buffer; isLink?: boolean };

export const ABSENT: Content = { exists: false };

export const holding = (data: string | Buffer): Content => ({
  exists: true,
  bytes: typeof data === 'string' ? Buffer.from(data) : data,
});

export const isSame = (a: Content, b: Content): boolean =>
  a.exists && b.exists ? a.bytes.equals(b.bytes) && !a.isLink === !b.isLink : a.exists === b.exists;

export const isBinary = (content: Content): boolean =>
  content.exists && (content.bytes.includes(0) || !isUtf8(content.bytes));

/** Null for a binary file or a link, and where there is no file. */
export const textOf = (content: Content): string | null =>
  content.exists && !content.isLink && !isBinary(content) ? content.bytes.toString() : null;

/** Each way in which content may be wrong, with its weight. commands/recover/wording.ts spells them out. */
const WEIGHTS = {
  'worked-out': 1,
  'presumed-new': 1,
  'usual-mode': 1,
  uncommitted: 2,
  'unseen-edit': 2,
  'unseen-script': 2,
  'written-since': 2,
  'usual-ends': 2,
  timing: 2,
  'earlier-call': 2,
  'line-ends': 3,
  'last-line': 3,
  mode: 3,
  'looks-new': 4,
  'may-have-changed': 4,
  'not-shown': 4,
  'later-work': 4,
  'side-by-side': 4,
  unexplained: 4,
  'older-version': 4,
  unconfirmed: 5,
} as const;

export type Doubt = keyof typeof WEIGHTS;

export const ALL_DOUBTS = Object.keys(WEIGHTS) as Doubt[];
export const END_DOUBTS: readonly Doubt[] = ['line-ends', 'last-line'];
/** The doubts about what the lines say, as against how they end. */
export const TEXT_DOUBTS = ALL_DOUBTS.filter((doubt) => !END_DOUBTS.includes(doubt));

export const weightOf = (doubts: readonly Doubt[]): number => Math.max(0, ...doubts.map((doubt) => WEIGHTS[doubt]));

/**
 * - `exact`: a record of the bytes, or sources that confirm each other.
 * - `likely`: nothing contradicts it, but it rests on an assumption.
 * - `inexact`: there is a particular reason to doubt it, so it is used only on request.
 */
export type Certainty = 'exact' | 'likely' | 'inexact';

export function certaintyOf(doubts: readonly Doubt[]): Certainty {
  if (doubts.length === 0) return 'exact';
  return weightOf(doubts) < WEIGHTS['line-ends'] ? 'likely' : 'inexact';
}

export interface Version {
  content: Content;
  basis: Basis;
  doubts: readonly Doubt[];
  /** When it was seen, if it was carried here from an earlier time. */
  seenAt?: string;
}

export const version = (content: Content, basis: Basis, ...doubts: Doubt[]): Version => ({ content, basis, doubts });

export const withDoubts = (known: Version, ...doubts: Doubt[]): Version => ({
  ...known,
  doubts: [...new Set([...known.doubts, ...doubts])],
});

export const withoutDoubts = (known: Version, settled: readonly Doubt[]): Version => ({
  ...known,
  doubts: known.doubts.filter((doubt) => !settled.includes(doubt)),
});
