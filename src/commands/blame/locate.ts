// Works out which files the user means by a path, and which changes bear on them.
import { isWindowsPath, isWithin, resolvePath } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';

/** A path that some call changed or read, with the project that the call ran in. */
export interface Seen {
  project: string;
  path: string;
}

/** One way to take the typed path. It gives the absolute path or glob that is meant in a project. */
type Reading = (project: string) => string;

interface Located {
  /** The typed path meant nothing in the current folder, so it was looked for in every project. */
  inEveryProject: boolean;
  /** Whether the change is to the file itself, or to something in the folder or glob. */
  names(change: Seen): boolean;
  /** Whether a change to a folder or a glob takes in the file. */
  covers(change: Seen): boolean;
  /** Whether the file belongs to the project. */
  isIn(project: string): boolean;
}

export const isRelative = (typed: string, cwd: string): boolean =>
  !typed.startsWith('/') && !isWindowsPath(typed) && !typed.startsWith('..') && resolvePath(cwd, typed) !== cwd;

function tester(reading: Reading): (seen: Seen) => boolean {
  const matchers = new Map<string, (path: string) => boolean>();
  return ({ project, path }) => {
    const matches = matchers.get(project) ?? matcherOf(reading(project));
    matchers.set(project, matches);
    return matches(path);
  };
}

/**
 * A relative path is taken from `cwd`. If no call changed such a file, it is tried in every project, and then at any
 * depth. `readFiles` is the last resort, for a file that only ever changed along with its folder.
 */
export function locate(
  typed: string,
  cwd: string,
  changes: Seen[],
  readFiles: () => Seen[],
  worktrees: string[],
): Located {
  const absolute = resolvePath(cwd, typed);
  const here: Reading = (project) => resolvePath(project, absolute);
  const fromProject: Reading = (project) => resolvePath(project, typed);
  const atAnyDepth: Reading = (project) => resolvePath(project, `**/${typed}`);
  const coversFile = (change: Seen, file: string) =>
    matcherOf(change.path)(file) && isOwnProject(change.project, file, worktrees);
  const holdsFile = (project: string, file: string) =>
    isWithin(project, file) && isOwnProject(project, file, worktrees);
  const inCwd: Located = {
    inEveryProject: false,
    names: tester(here),
    covers: (change) => coversFile(change, here(change.project)),
    isIn: (project) => holdsFile(project, here(project)),
  };
  if (!isRelative(typed, cwd) || changes.some(inCwd.names)) return inCwd;

  const foundAmong = (seen: Seen[]): Located | undefined => {
    if (seen.some(inCwd.names)) return inCwd;
    const names = [tester(fromProject), tester(atAnyDepth)].find((test) => seen.some(test));
    if (!names) return undefined;
    const files = [...new Set(seen.filter(names).map(({ path }) => path))];
    return {
      inEveryProject: true,
      names,
      covers: (change) => files.some((file) => coversFile(change, file)),
      isIn: (project) => files.some((file) => holdsFile(project, file)),
    };
  };
  // No call named the file, so nothing shows that any other project has it. `rm src/*.h` is still a lead for
  // `src/api.h`, but a command over a whole project would fit any name.
  const onlyByPattern: Located = {
    inEveryProject: true,
    names: () => false,
    covers: (change) =>
      !isWithin(baseOf(change.path), change.project) && coversFile(change, fromProject(change.project)),
    isIn: inCwd.isIn,
  };
  const found = foundAmong(changes) ?? foundAmong(readFiles());
  if (found) return found;
  return changes.some(inCwd.covers) ? inCwd : onlyByPattern;
}

/** A worktree may lie inside its repository's folder, but git and formatters run there leave it alone. */
function isOwnProject(project: string, file: string, worktrees: string[]): boolean {
  const isBetween = (worktree: string) =>
    worktree !== project && isWithin(project, worktree) && isWithin(worktree, file);
  return !worktrees.some(isBetween);
}
