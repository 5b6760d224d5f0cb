// What a file may have held at one moment, where that comes from, and what may be wrong with it.
import type { Content } from '../../model/content.js';
import type { Doubt } from './doubts.js';

/** Where content came from. The manual explains each. */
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
