// Where case is ignored, a command may say `Shop/a.js` for `shop/a.js`. Git, the disk and the recorder never do.
import { attempt } from '../../attempt.js';
import { folded, foldersAbove } from '../../model/paths.js';
import { repositories } from './commits.js';
import { entryAt } from './disk.js';
import type { Repository } from './git/repository.js';
import type { Project, Question } from './lookups.js';
import { Relocation } from './relocation.js';
import { Spellings } from './spelling.js';

/** Gives the one spelling under which a file is followed. */
export type Speller = (path: string) => string;

const ignoresCase: Question<true> = {
  name: 'ignores-case',
  isUsuallyNull: true,
  answer: (folder) => new Spellings().ignoresCase(folder) || null,
};

const trackedSpellings = new WeakMap<Repository, Map<string, string>>();

/** The files that git tracks and their folders, by their folded paths. */
function trackedBy(repository: Repository): Map<string, string> {
  let tracked = trackedSpellings.get(repository);
  if (!tracked) {
    const files = [...(attempt(() => repository.index().keys()) ?? [])].map((name) => `${repository.top}/${name}`);
    const paths = new Set(files.flatMap((file) => [file, ...foldersAbove(file)]));
    tracked = new Map([...paths].map((path) => [folded(path), path]));
    trackedSpellings.set(repository, tracked);
  }
  return tracked;
}

/** The disk cannot say how a file or folder was spelled once it is gone, but git can. */
function asTracked(path: string, folder: string): string {
  const gone = [path, ...foldersAbove(path)].filter((each) => entryAt(each).kind === 'absent');
  const repository = gone.length > 0 ? repositories.of(folder) : null;
  for (const part of gone) {
    const tracked = repository && trackedBy(repository).get(folded(part));
    if (tracked) return tracked + path.slice(part.length);
  }
  return path;
}

/** The project's own folder keeps the spelling that the session gave it, since every other record starts with that. */
export function spellerOf(disk: Project, project: string): Speller {
  if (!disk.ask(ignoresCase, project)) return (path) => path;
  const spellings = new Spellings();
  const spelling: Question<string> = {
    name: 'spelling',
    isUsuallyNull: true,
    answer(subject) {
      const [path, folder] = JSON.parse(subject) as [string, string];
      const { asRecorded } = new Relocation(folder, spellings.onDisk(folder));
      const spelled = asRecorded(spellings.onDisk(asTracked(path, folder)));
      return spelled === path ? null : spelled;
    },
  };
  return (path) => disk.ask(spelling, JSON.stringify([path, project])) ?? path;
}
