// On macOS and Windows, `readme.md` and `README.md` are one file, and on macOS so are the two ways to write an accent.
import { lstatSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { folded } from '../../model/paths.js';

interface Listing {
  names: Set<string>;
  byFoldedName?: Map<string, string>;
}

const isThere = (path: string) => attempt(() => lstatSync(path)) !== undefined;

const inOtherCase = (name: string) => (name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase());

/** Each folder is listed once, so make a new one after changing the disk. */
export class Spellings {
  private readonly listings = new Map<string, Listing>();
  private readonly spelled = new Map<string, string>();

  /** The path as its folders list it. A part that is not there stays as it was given. */
  onDisk(path: string): string {
    const parent = posix.dirname(path);
    if (parent === path || parent === '.') return path;
    let known = this.spelled.get(path);
    if (known === undefined) {
      const folder = this.onDisk(parent);
      known = posix.join(folder, this.nameIn(folder, posix.basename(path)));
      this.spelled.set(path, known);
    }
    return known;
  }

  /** Whether the file system takes other spellings there. For a folder that is gone, the one above it answers. */
  ignoresCase(folder: string): boolean {
    const { names } = this.listingOf(folder);
    const untaken = [...names].map(inOtherCase).find((name) => !names.has(name));
    if (untaken !== undefined) return isThere(posix.join(folder, untaken));
    const parent = posix.dirname(folder);
    return parent !== folder && parent !== '.' && this.ignoresCase(parent);
  }

  private nameIn(folder: string, name: string): string {
    const listing = this.listingOf(folder);
    if (listing.names.has(name)) return name;
    listing.byFoldedName ??= new Map([...listing.names].map((each) => [folded(each), each]));
    const twin = listing.byFoldedName.get(folded(name));
    return twin !== undefined && isThere(posix.join(folder, name)) ? twin : name;
  }

  private listingOf(folder: string): Listing {
    const listing = this.listings.get(folder) ?? { names: new Set(attempt(() => readdirSync(`${folder}/`))) };
    this.listings.set(folder, listing);
    return listing;
  }
}
