// How a review names projects.
import { groupBy } from '../../collections.js';
import { projectNames } from '../../output/names.js';
import type { Cell } from '../../output/page.js';

/** Given all the folders in a report, it names each so that no two look alike. */
export type FolderNamer = (folders: string[]) => (folder: string) => Cell;

/** A name for the terminal, and the path for formats that have room. */
export const shortAndFull: FolderNamer = (folders) => {
  const nameOf = projectNames(folders);
  return (folder) => ({ short: nameOf(folder), full: folder });
};

const HOME = /^(?:(?:\/mnt\/[a-z]|[A-Z]:)?\/(?:home|Users)\/[^/]+|\/root)(?=\/|$)/;

/** Each path with `~` for its home folder. Projects at the same place in several users' homes are numbered. */
export function pathsWithoutHomes(folders: string[]): Map<string, string> {
  const hidden = new Map<string, string>();
  for (const [place, namesakes] of groupBy([...new Set(folders)].sort(), (folder) => folder.replace(HOME, '~'))) {
    for (const [index, folder] of namesakes.entries()) {
      hidden.set(folder, namesakes.length > 1 ? `${place} (${index + 1})` : place);
    }
  }
  return hidden;
}

/** For a page that is sent to others. */
export const withoutHomes: FolderNamer = (folders) => {
  const hidden = pathsWithoutHomes(folders);
  const nameOf = projectNames(hidden.values());
  return (folder) => nameOf(hidden.get(folder) as string);
};
