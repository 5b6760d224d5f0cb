// Which folders of a project are left out. The decision is made when a session first sees a folder, and stands.
import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../../attempt.js';
import { isGeneratedPlace } from '../../model/change.js';
import { folderPath, isWithin } from '../../model/paths.js';
import type { SkippedPath, SkipReason } from '../../sources/recorder/entries.js';
import { GitFailed, git, linesOf } from '../../sources/recorder/git.js';
import { IGNORED_FOLDER, IGNORED_OUTPUT } from './limits.js';

/** Tools make these again, and they are often huge. */
const DEPENDENCIES = new Set([
  'node_modules',
  '.venv',
  '__pycache__',
  '.pytest_cache',
  '.mypy_cache',
  '.ruff_cache',
  '.tox',
  '.nox',
  '.next',
  '.nuxt',
  '.svelte-kit',
  '.turbo',
  '.parcel-cache',
  '.gradle',
  '.terraform',
  '.dart_tool',
  '.zig-cache',
  'DerivedData',
]);

/** These start small and then grow, so they are left out from the first if git ignores them. */
const GROWING = new Set(['target', 'venv', 'vendor', 'Pods', '.cache', '.build', '_build', 'obj', 'coverage']);

/** Cargo, Python's environments and many caches mark their folders with one of these. */
const MARKS_OF_TOOLS = ['CACHEDIR.TAG', 'pyvenv.cfg'];

export const holdsDependencies = (folder: string): boolean =>
  DEPENDENCIES.has(basename(folder)) || MARKS_OF_TOOLS.some((mark) => existsSync(join(folder, mark)));

/** `path` is relative to the project. Null when the folder is recorded. */
export function reasonToSkip(root: string, path: string, isIgnored: boolean): SkipReason | null {
  const name = basename(path);
  // Claude Code's worktrees are whole copies of the project, so each is watched only once the session works in it.
  if (`/${path}`.endsWith('/.claude/worktrees')) return 'large-ignored-folder';
  if (DEPENDENCIES.has(name)) return 'dependencies';
  if (!isIgnored || name === '.claude') return null;
  if (GROWING.has(name) || holdsDependencies(join(root, path))) return 'dependencies';
  const limit = isGeneratedPlace(path.split('/')) ? IGNORED_OUTPUT : IGNORED_FOLDER;
  return fitsIn(limit, join(root, path)) ? null : 'large-ignored-folder';
}

export function fitsIn(limit: typeof IGNORED_FOLDER, top: string): boolean {
  let files = 0;
  let bytes = 0;
  const folders = [top];
  try {
    for (const folder of folders) {
      for (const name of readdirSync(folder)) {
        if (name === '.git' || DEPENDENCIES.has(name)) continue;
        const stats = lstatSync(join(folder, name));
        if (stats.isDirectory()) folders.push(join(folder, name));
        files++;
        bytes += stats.size;
        if (files > limit.files || bytes > limit.bytes) return false;
      }
    }
  } catch {
    return false;
  }
  return true;
}

/** A write through such a link changes nothing in the project, which must not be taken for no change. */
export function linksLeadingOut(root: string, links: string[]): SkippedPath[] {
  const real = (path: string) => attempt(() => folderPath(realpathSync.native(path)));
  return links.flatMap((path) => {
    const [top, target] = [real(root), real(resolve(root, path))];
    return top && target && isWithin(top, target) ? [] : { path, reason: 'link' };
  });
}

/** The top of the repository that the folder lies in. */
export function repositoryOf(folder: string): string | null {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? null : repositoryOf(dirname(folder));
}

/** The files that the project's git tracks inside these folders. Its index is only read. */
export function trackedWithin(root: string, folders: string[]): string[] {
  if (folders.length === 0 || repositoryOf(root) === null) return [];
  try {
    const tracked = linesOf(git(['ls-files', '-z'], { cwd: root }), '\0');
    const skipped = new Set(folders);
    return tracked.filter((path) => {
      for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) if (skipped.has(folder)) return true;
      return false;
    });
  } catch (error) {
    // Git refuses a repository that is damaged or someone else's. The rest of the project is still recorded.
    if (error instanceof GitFailed) return [];
    throw error;
  }
}
