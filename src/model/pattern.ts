import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { isWithin } from './paths.js';

const GLOB = /[*?[{(]/;
const MAX_GLOB_LENGTH = 4096;
let picomatch: typeof Picomatch | undefined;

/** The deepest folder that holds everything that a glob or a folder names. */
export function baseOf(pattern: string): string {
  const glob = pattern.search(GLOB);
  return glob < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf('/', glob)) || '/';
}

/** Tests whether a path is, or lies under, something that a glob or a folder names. */
export function matcherOf(pattern: string): (path: string) => boolean {
  if (!GLOB.test(pattern) || pattern.length > MAX_GLOB_LENGTH) return (path) => isWithin(pattern, path);
  const base = baseOf(pattern);
  let matches: ((path: string) => boolean) | undefined;
  return (path) => {
    if (!isWithin(base, path)) return false;
    picomatch ??= createRequire(import.meta.url)('picomatch') as typeof Picomatch;
    matches ??= picomatch([pattern, `${pattern}/**`], { dot: true });
    // Brackets are also plain characters in folder names, as in `app/[id]`.
    return isWithin(pattern, path) || matches(path);
  };
}
