// Names any number of files in a few words, by folding a folder into its name and a count.
import { homedir } from 'node:os';
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import { folderPath, foldersAbove, isWithin } from '../../model/paths.js';
import { quoted } from '../../output/paste.js';
import { count, plural } from '../../output/words.js';

/** One file, or a folder with several. */
interface Named {
  path: string;
  files: string[];
}

/** A folder with more files than this stays folded, even where there is room. */
const SMALL_FOLDER = 5;
const LONGEST_NAME = 100;

/** Whoever names a file chooses these words, so each is quoted and has its control characters spelled out. */
export function listOf(project: string, paths: string[], most: number): string {
  const all = folded(project, [...new Set(paths)].sort(), most);
  // What lies outside the project is what the user least expects, so it is the last to be cut.
  all.sort((a, b) => Number(isWithin(project, a.path)) - Number(isWithin(project, b.path)));
  const names = all.slice(0, most).map(({ path, files }) => {
    const name = nameOf(project, path);
    return files.length > 1 ? `${name}/ (${plural(files.length, 'file')})` : name;
  });
  const more = all.slice(most).flatMap(({ files }) => files).length;
  return names.join(', ') + (more > 0 ? ` and ${count(more)} more` : '');
}

function folded(project: string, paths: string[], most: number): Named[] {
  const isTooWide = ({ path }: Named) => isWithin(path, project) || isWithin(path, folderPath(homedir()));
  const opened = (named: Named): Named[] =>
    named.files.length > 1 && isTooWide(named) ? partsOf(named).flatMap(opened) : [named];
  let all = partsOf({ path: '', files: paths }).flatMap(opened);
  for (const small of all.filter(({ files }) => files.length > 1 && files.length <= SMALL_FOLDER)) {
    if (all.length - 1 + small.files.length > most) continue;
    all = all.flatMap((named) => (named === small ? small.files.map((path) => ({ path, files: [path] })) : named));
  }
  return all;
}

/** What lies directly in the folder. A subfolder goes by the deepest folder that holds all of its files. */
function partsOf({ path, files }: Named): Named[] {
  const byName = groupBy(files, (file) => file.slice(path.length + 1).split('/')[0]);
  return [...byName.values()].map((inside) => {
    const first = inside[0] as string;
    const common = [first, ...foldersAbove(first)].find((each) => inside.every((file) => isWithin(each, file)));
    return { path: common ?? first, files: inside };
  });
}

function nameOf(project: string, path: string): string {
  const home = folderPath(homedir());
  const word = (name: string) => quoted(name.length > LONGEST_NAME ? `...${name.slice(-LONGEST_NAME)}` : name);
  if (isWithin(project, path) && path !== project) return word(posix.relative(project, path));
  return isWithin(home, path) ? `~/${word(posix.relative(home, path))}` : word(path);
}
