// Reading the project's files, which may be anything by now: gone, unreadable, huge, or a pipe that never ends.
import { readFileSync, statSync } from 'node:fs';
import { attempt } from '../../attempt.js';

const MAX_BYTES = 1024 * 1024;

/** On Windows no file has one, whatever git or a command says. */
export const HAS_EXECUTABLE_BIT = process.platform !== 'win32';

/** A regular file of up to 1 MB, with the time when it was last written. */
export function readProjectFile(path: string): { text: string; modified: string } | null {
  return (
    attempt(() => {
      const stats = statSync(path);
      if (!stats.isFile() || stats.size > MAX_BYTES) return null;
      return { text: new TextDecoder().decode(readFileSync(path)), modified: stats.mtime.toISOString() };
    }) ?? null
  );
}

export const isFolder = (path: string): boolean => attempt(() => statSync(path).isDirectory()) ?? false;
