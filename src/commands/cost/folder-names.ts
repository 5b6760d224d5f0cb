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

const HOME = /^(?:(?:\/mnt\/[a-z]|[A-Z]:)?\/(?:home|Users)\/([^/]+)|\/(root))(?=\/|$)/;

/** For a page that is sent to others. A user is named only when two have a project at the same place. */
export const withoutHomes: FolderNamer = (folders) => {
  const spellings = [(folder: string) => folder.replace(HOME, '~'), (folder: string) => folder.replace(HOME, '~$1$2')];
  const distinct = [...new Set(folders)];
  const namesakes = spellings.map((spell) => ({ spell, groups: groupBy(distinct, spell) }));
  const hidden = (folder: string) =>
    namesakes.find(({ spell, groups }) => groups.get(spell(folder))?.length === 1)?.spell(folder) ?? folder;
  const nameOf = projectNames(distinct.map(hidden));
  return (folder) => nameOf(hidden(folder));
};
