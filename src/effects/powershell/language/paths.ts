// Paths as PowerShell reads them: either slash, `~`, wildcards, and drives that hold no files.
import { posix } from 'node:path';
import { GLOB, isKnown, UNKNOWN, unknownAt } from '../../trace/text.js';
import type { Runspace } from './runspace.js';
import { is, objectsOf, type PsValue, textOf } from './values.js';

const OTHER_DRIVE = /^(?:env|hk(?:lm|cu)|cert|wsman|registry):/i;
const FILE_PROVIDER = /^(?:Microsoft\.PowerShell\.Core\\)?FileSystem::/i;
/** A drive that somebody set up, such as `Temp:`, which may lead anywhere. */
const NAMED_DRIVE = /^\w{2,}:/;

export const withSlashes = (text: string): string => text.replaceAll('\\', '/');

/** Marks the wildcards in a path. A backtick makes one an ordinary sign. */
export const withWildcards = (text: string): string =>
  text.replace(/\uFDD1.|`([*?[\]])|([*?[])/g, (all, plain, wild) => plain ?? (wild ? GLOB + wild : all));

/** The files that a value names. */
export function pathsIn(ps: Runspace, value: PsValue, { hasWildcards }: { hasWildcards: boolean }): string[] {
  return objectsOf(value).flatMap((object) => {
    if (is('item', object)) return object.path;
    const text = (Array.isArray(object) ? UNKNOWN : textOf(object)).replace(FILE_PROVIDER, '');
    if (text === '' || OTHER_DRIVE.test(text)) return [];
    if (NAMED_DRIVE.test(text)) return UNKNOWN;
    // On Windows, one backslash at the start is the root of the current drive.
    const path = /^\\[^\\]/.test(text) && ps.isWindows ? ps.shell.resolve(text) : withSlashes(text);
    return (hasWildcards ? withWildcards(path) : path).replace(/^~(?=\/|$)/, () => ps.home);
  });
}

/** The file that a .NET method is given. */
export function dotnetPath(ps: Runspace, value: PsValue | undefined): string {
  const shell = ps.shell.fork();
  shell.cwd = ps.startFolder;
  return shell.resolve(withSlashes(textOf(value ?? UNKNOWN)));
}

export const leafOf = (path: string): string => posix.basename(withSlashes(path));

/** An unknown part may hold any number of folders, and so may be in the parent too. */
export function parentOf(path: string): string {
  if (unknownAt(leafOf(path)) >= 0) return `${posix.dirname(withSlashes(path))}/${UNKNOWN}`;
  return /[\\/]./.test(path) ? posix.dirname(withSlashes(path)) : '';
}

export function extensionOf(path: string): string {
  const extension = /\.[^.]*$/.exec(leafOf(path))?.[0] ?? '';
  return isKnown(extension || leafOf(path)) ? extension : UNKNOWN;
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path);
  return extension === UNKNOWN ? `${path}${UNKNOWN}` : path.slice(0, path.length - extension.length);
}
