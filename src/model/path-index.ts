// Finds, among many files, folders and globs, those that cover a path, without trying each of them.

import { groupBy } from '../collections.js';
import { foldersAbove } from './paths.js';
import { baseOf, matcherOf } from './pattern.js';

interface Entry<Item> {
  item: Item;
  position: number;
  path: string;
  isGlob: boolean;
  matches?: (path: string) => boolean;
}

export class PathIndex<Item> {
  private readonly byBase: Map<string, Entry<Item>[]>;

  constructor(items: Item[], placeOf: (item: Item) => { path: string | null; target: string }) {
    const entries = items.flatMap((item, position) => {
      const { path, target } = placeOf(item);
      return path === null ? [] : { item, position, path, isGlob: target === 'pattern' && baseOf(path) !== path };
    });
    this.byBase = groupBy(entries, ({ path, isGlob }) => (isGlob ? baseOf(path) : path));
  }

  /** The items on the path, on one of its folders, or on a glob that matches it, in the order in which they came. */
  covering(path: string): Item[] {
    return [path, ...foldersAbove(path)]
      .flatMap((base) => this.byBase.get(base) ?? [])
      .filter((entry) => {
        if (entry.isGlob) entry.matches ??= matcherOf(entry.path);
        return entry.matches?.(path) ?? true;
      })
      .sort((a, b) => a.position - b.position)
      .map(({ item }) => item);
  }
}
