// Works out which files the user means by a path, and which changes bear on them.
import { posix } from 'node:path';
import { folded, foldersAbove, isWindowsPath, isWithin, resolvePath } from '../model/paths.js';
import { baseOf, matcherOf, pathspecMatcherOf } from '../model/pattern.js';
import { isFolder } from '../sources/project/files.js';
import { Spellings } from '../sources/project/spelling.js';
import type { ArchivedSession } from './lookup.js';
import { type Archive, NO_FILTER } from './queries.js';

/** A path that some call changed or read, with the project that the call ran in. */
export interface Seen {
  project: string;
  path: string;
}

/** One way to take the typed path. It gives the absolute path or glob that is meant in a project. */
type Reading = (project: string) => string;

type Test = (seen: Seen) => boolean;

interface Meaning {
  /** The typed path meant nothing in the current folder, so it was looked for in every project. */
  inEveryProject: boolean;
  /** Whether the change is to the file itself, or to something in the folder or glob. */
  names: Test;
  /** Whether a change to a folder or a glob takes in the file. */
  covers: Test;
  /** Whether the file belongs to the project. */
  isIn(project: string): boolean;
}

export interface Located extends Meaning {
  /** The typed path, from the current folder. */
  absolute: string;
  /** The files or folders that are meant, as the changes spell them. If no change names one, `absolute`. */
  paths: string[];
}

/** Windows' drives and shares, also under WSL, and macOS's folders. */
const USUALLY_IGNORES_CASE = /^(?:[A-Z]:|\/\/(?!wsl)|\/mnt\/[a-z]\/|\/(?:Users|Volumes|private)\/)/;

const withSlashes = (typed: string) => typed.replaceAll('\\', '/');

const isRelative = (typed: string, cwd: string): boolean =>
  !typed.startsWith('/') && !isWindowsPath(typed) && !typed.startsWith('..') && resolvePath(cwd, typed) !== cwd;

/** Whatever the path turns out to mean, it holds this name. */
export function nameIn(typed: string, cwd: string): string {
  const base = baseOf(resolvePath(cwd, withSlashes(typed)));
  return isRelative(withSlashes(typed), cwd) && base === cwd ? '' : posix.basename(base);
}

/** A part of that name with which SQLite can leave out most rows. It knows the other case only of ASCII letters. */
export const sieveFor = (typed: string, cwd: string): string =>
  nameIn(typed, cwd)
    .normalize('NFC')
    .split(/[^ -~]/)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));

/**
 * Looks a file, a folder or a glob up as its file system would. A relative path is taken from `cwd`. If no call
 * changed such a file, it is tried in every project, and then at any depth. `changes` are by default the stored ones.
 */
export function locate(
  archive: Archive,
  given: string,
  cwd: string,
  changes = archive.query<Seen>('changed-paths', { path: sieveFor(given, cwd) }),
): Located {
  // Outside Windows, a name can hold a backslash.
  const typed = changes.some(({ path }) => path.endsWith(given)) ? given : withSlashes(given);
  const readFiles = () => archive.query<Seen>('read-paths', { path: sieveFor(given, cwd) });
  const meaning = meaningOf(typed, cwd, changes, readFiles, new Places(archive));
  const absolute = resolvePath(cwd, typed);
  const outermost = ({ project, path }: Seen) =>
    foldersAbove(path).findLast((folder) => meaning.names({ project, path: folder })) ?? path;
  const named = new Map(changes.filter(meaning.names).map((change) => [change.path, change]));
  const paths = [...new Set([...named.values()].map(outermost))];
  return { ...meaning, absolute, paths: paths.length > 0 ? paths : [absolute] };
}

/** `readFiles` is the last resort, for a file that only ever changed along with its folder. */
function meaningOf(typed: string, cwd: string, changes: Seen[], readFiles: () => Seen[], places: Places): Meaning {
  const absolute = resolvePath(cwd, typed);
  const here: Reading = (project) => resolvePath(project, absolute);
  const fromProject: Reading = (project) => resolvePath(project, typed);
  const atAnyDepth: Reading = (project) => resolvePath(project, `**/${typed}`);
  const inCwd: Meaning = {
    inEveryProject: false,
    names: places.testFor(here),
    covers: (change) => places.covers(change, here(change.project)),
    isIn: (project) => places.covers({ project, path: project }, here(project)),
  };
  if (!isRelative(typed, cwd) || changes.some(inCwd.names)) return inCwd;

  const foundAmong = (seen: Seen[]): Meaning | undefined => {
    if (seen.some(inCwd.names)) return inCwd;
    const names = [places.testFor(fromProject), places.testFor(atAnyDepth)].find((test) => seen.some(test));
    if (!names) return undefined;
    const files = [...new Set(seen.filter(names).map(({ path }) => path))];
    const covers: Test = (change) => files.some((file) => places.covers(change, file));
    return { inEveryProject: true, names, covers, isIn: (project) => covers({ project, path: project }) };
  };
  // No call named the file, so nothing shows that any other project has it. `rm src/*.h` is still a lead for
  // `src/api.h`, but a command over a whole project would fit any name.
  const onlyByPattern: Meaning = {
    inEveryProject: true,
    names: () => false,
    covers: (change) =>
      !isWithin(baseOf(change.path), change.project) && places.covers(change, fromProject(change.project)),
    isIn: inCwd.isIn,
  };
  const found = foundAmong(changes) ?? foundAmong(readFiles());
  if (found) return found;
  return changes.some(inCwd.covers) ? inCwd : onlyByPattern;
}

/** Compares paths by the rules of the place where they lie. */
class Places {
  private readonly spellings = new Spellings();
  private readonly worktrees: string[];
  private readonly coverTests = new Map<string, Test>();

  constructor(archive: Archive) {
    const sessions = archive.query<ArchivedSession>('sessions', { ...NO_FILTER });
    const apart = sessions.filter(({ project, repository }) => project !== repository);
    this.worktrees = [...new Set(apart.map(({ project }) => project))];
  }

  testFor(reading: Reading): Test {
    const tests = new Map<string, Test>();
    return (seen) => {
      const test = tests.get(seen.project) ?? this.inAnySpelling(reading(seen.project), pathspecMatcherOf);
      tests.set(seen.project, test);
      return test(seen);
    };
  }

  /** A worktree may lie inside its repository's folder, but git and formatters run there leave it alone. */
  covers({ project, path: pattern }: Seen, file: string): boolean {
    const test = this.coverTests.get(pattern) ?? this.inAnySpelling(pattern, matcherOf);
    this.coverTests.set(pattern, test);
    const isBetween = (worktree: string) =>
      worktree !== project && isWithin(project, worktree) && isWithin(worktree, file);
    return test({ project, path: file }) && !this.worktrees.some(isBetween);
  }

  private inAnySpelling(pattern: string, matcher: typeof matcherOf): Test {
    const [exactly, loosely] = [matcher(pattern), matcher(folded(pattern))];
    return (seen) => exactly(seen.path) || (loosely(folded(seen.path)) && this.ignoresCase(seen));
  }

  /** The disk answers for a project that is on this machine, and the look of the path for any other. */
  private ignoresCase({ project, path }: Seen): boolean {
    return isFolder(project) ? this.spellings.ignoresCase(posix.dirname(path)) : USUALLY_IGNORES_CASE.test(path);
  }
}
