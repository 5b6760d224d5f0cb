// Most contents are never seen, so each gets a number. Numbers that turn out to stand for one content are joined, as
// when a backup and a snapshot show the same file. The method is known as union-find.
import type { Names } from './types.js';

interface Identity extends Names {
  /** A content that it is known to differ from, although neither has a name that shows it. */
  unlike?: number;
}

/** The surest first: the recorder's ids overrule digests that were worked out from an edit. */
const TELLING_NAMES = ['blob', 'bytes', 'text'] as const;

export class Identities {
  private readonly parents: number[] = [];
  private readonly known: Identity[] = [];
  private readonly byName = new Map<string, number>();

  /** A content that equals no other so far. */
  fresh(known: Identity = {}): number {
    this.known.push(known);
    return this.parents.push(this.parents.length) - 1;
  }

  /** The content with these names. It is a new one unless one of them has been seen before. */
  named(names: Names): number {
    const content = this.fresh(names);
    for (const name of [names.blob, names.bytes, names.text, names.label]) {
      if (name === undefined) continue;
      const earlier = this.byName.get(name);
      if (earlier === undefined || !this.join(earlier, content)) this.byName.set(name, content);
    }
    return content;
  }

  /** Takes the two for one content from now on. False if they are known to differ. */
  join(one: number, other: number): boolean {
    const isSame = this.isSame(one, other);
    if (isSame !== undefined) return isSame;
    const [older, newer] = [this.root(one), this.root(other)].sort((a, b) => a - b) as [number, number];
    this.parents[newer] = older;
    this.known[older] = { ...this.known[newer], ...this.known[older] };
    return true;
  }

  /** Undefined where it cannot be told. */
  isSame(one: number, other: number): boolean | undefined {
    const [a, b] = [this.root(one), this.root(other)];
    if (a === b) return true;
    const [ofA, ofB] = [this.known[a], this.known[b]] as [Identity, Identity];
    const shared = TELLING_NAMES.find((name) => ofA[name] !== undefined && ofB[name] !== undefined);
    if (shared) return ofA[shared] === ofB[shared] ? undefined : false;
    const isUnlike = (known: Identity, root: number) => known.unlike !== undefined && this.root(known.unlike) === root;
    return isUnlike(ofA, b) || isUnlike(ofB, a) ? false : undefined;
  }

  namesOf(content: number): Names {
    return this.known[this.root(content)] as Names;
  }

  /** The one number that stands for all that are joined with this one. */
  root(content: number): number {
    let root = content;
    while (this.parents[root] !== root) root = this.parents[root] as number;
    this.parents[content] = root;
    return root;
  }
}
