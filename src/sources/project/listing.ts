// The project's files and folders, each with the time at which it was last written.
// Files come and go while the project is in use, and some may not be read. What cannot be read says nothing.
import { lstatSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { isGeneratedPlace, isToolsOwnPlace } from '../../model/change.js';
import { Repositories } from './git/find.js';

export interface Listing {
  madeAt: number;
  /** By path, in milliseconds since 1970. */
  files: Map<string, number>;
  /** A folder is written when a file in it is made, renamed or removed. */
  folders: Map<string, number>;
}

/** A larger project is listed only in part, the files nearest its top first. */
const MAX_ENTRIES = 50_000;
const LISTINGS_KEPT = 8;

const listings = new Map<string, Listing>();

/** One listing serves every question about a time before it was made. */
export function listingOf(project: string, notBefore: number): Listing {
  const known = listings.get(project);
  if (known && known.madeAt >= notBefore) return known;
  const listing = list(project);
  listings.delete(project);
  listings.set(project, listing);
  const [oldest] = listings.keys();
  if (oldest !== undefined && listings.size > LISTINGS_KEPT) listings.delete(oldest);
  return listing;
}

export const modificationTime = (path: string): number | null =>
  attempt(() => Math.round(lstatSync(path).mtimeMs)) ?? null;

function list(project: string): Listing {
  const listing: Listing = { madeAt: Date.now(), files: new Map(), folders: new Map() };
  const outputFolders = walk(listing, project, [[]], isGeneratedPlace).filter((names) => !isToolsOwnPlace(names));
  // A name such as `dist` only suggests build output. If git does not ignore the folder, it is part of the project.
  const repository = outputFolders.length > 0 ? new Repositories().of(project) : null;
  if (repository) {
    const inRepository = (names: string[]) => `${posix.relative(repository.top, posix.join(project, ...names))}/`;
    const ignored = repository.ignored(outputFolders.map(inRepository));
    const kept = outputFolders.filter((names) => !ignored.has(inRepository(names)));
    walk(listing, project, kept, isToolsOwnPlace);
  }
  return listing;
}

/** Places are lists of names, from the project down. Returns the folders that were skipped. */
function walk(listing: Listing, project: string, starts: string[][], skips: (names: string[]) => boolean): string[][] {
  const [waiting, skipped] = [[...starts], [] as string[][]];
  for (const names of waiting) {
    if (listing.files.size + waiting.length > MAX_ENTRIES) break;
    const folder = posix.join(project, ...names);
    listing.folders.set(folder, modificationTime(folder) ?? 0);
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const place = [...names, entry.name];
      // Each worktree is a copy of the project, in which other sessions work.
      if (place.join('/') === '.claude/worktrees') continue;
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory()) (skips(place) ? skipped : waiting).push(place);
      else if (!skips(place)) listing.files.set(path, modificationTime(path) ?? 0);
    }
  }
  return skipped;
}
