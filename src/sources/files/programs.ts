// Finds a program by a path that no project can supply. Left to itself, Windows looks in the current folder first, and
// any system follows a PATH whose entries may be empty, relative, or put there by `npx`, direnv or a virtual environment.
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { folderPath, isWithin } from '../../model/paths.js';

export interface Executable {
  file: string;
  /** The PATH to give it, since it may start other programs or be a script. */
  PATH: string;
}

const IS_WINDOWS = process.platform === 'win32';

/** Null if there is none. The current folder and Claude Code's project count as projects, besides those given. */
export function findProgram(name: string, projects: (string | undefined)[] = []): Executable | null {
  const known = [...projects, attempt(() => process.cwd()), process.env.CLAUDE_PROJECT_DIR];
  const untrusted = untrustedFolders(known.flatMap((folder) => folder || []));
  const isTrusted = (path: string) =>
    spellingsOf(path).every((spelling) => !untrusted.some((folder) => isWithin(folder, spelling)));
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .map((entry) => (IS_WINDOWS ? entry.replaceAll('"', '') : entry))
    // `npx` adds the node_modules/.bin of every folder above the current one.
    .filter((entry) => isAbsolute(entry) && !entry.includes('node_modules') && isTrusted(entry));
  const file = folders
    .map((folder) => join(folder, IS_WINDOWS && !extname(name) ? `${name}.exe` : name))
    .find((candidate) => canRun(candidate) && isTrusted(candidate));
  return file ? { file, PATH: folders.join(delimiter) } : null;
}

/** The projects and the repositories around them. A folder that holds the user's home or the system's programs is neither. */
function untrustedFolders(projects: string[]): string[] {
  const systemPrograms = IS_WINDOWS ? process.env.ProgramFiles : '/usr/bin';
  const own = [homedir(), systemPrograms ?? []].flat().flatMap(spellingsOf);
  return [...new Set(projects.flatMap(spellingsOf))]
    .flatMap((project) => [project, ...repositoriesAbove(project)])
    .filter((folder) => !own.some((path) => isWithin(folder, path)));
}

function repositoriesAbove(folder: string): string[] {
  const parent = dirname(folder);
  if (parent === folder) return [];
  return [...(existsSync(join(parent, '.git')) ? [parent] : []), ...repositoriesAbove(parent)];
}

/** As it is written, and with its links followed. */
const spellingsOf = (path: string): string[] =>
  [resolve(path), attempt(() => realpathSync.native(path)) ?? []].flat().map(folderPath);

function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
