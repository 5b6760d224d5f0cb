// One spelling for paths from any platform: absolute, forward slashes, upper-case drive letter.
import { posix } from 'node:path';

const DRIVE = /^([A-Za-z]):(?:[\\/]|$)/;
const GIT_BASH_DRIVE = /^(?:\/cygdrive)?\/([A-Za-z])(?:\/|$)/;
const MACOS_PRIVATE = /^\/private(?=\/(?:tmp|var|etc)(?:\/|$))/;
const MACOS_ALIAS = /^\/(?:tmp|var|etc)(?:\/|$)/;
const HOME = /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)(?=\/|$)/;

export const isWindowsPath = (path: string): boolean => DRIVE.test(path);

function onDrive(letter: string, rest: string): string {
  return `${letter.toUpperCase()}:${posix.resolve('/', rest.replaceAll('\\', '/'))}`;
}

/** Resolves `text` against `cwd`, which is itself a result of this function, or `/`. */
export function resolvePath(cwd: string, text: string): string {
  const windows = isWindowsPath(cwd);
  const drive = DRIVE.exec(text) ?? (windows ? GIT_BASH_DRIVE.exec(text) : null);
  if (drive) return onDrive(drive[1] as string, text.slice(drive[0].length));
  if (windows && !text.startsWith('/')) return onDrive(cwd.charAt(0), `${cwd.slice(2)}/${text}`);
  return spellLike(cwd, posix.resolve(windows ? '/' : cwd, text));
}

/** A folder that is already absolute, keeping its own spelling of macOS's temp folders. */
export const folderPath = (text: string): string => resolvePath(MACOS_PRIVATE.test(text) ? text : '/', text);

/** On macOS `/tmp/x` and `/private/tmp/x` are one place: use the spelling that `model` uses. */
export function spellLike(model: string, path: string): string {
  if (!MACOS_PRIVATE.test(model)) return path.replace(MACOS_PRIVATE, '');
  return MACOS_ALIAS.test(path) ? `/private${path}` : path;
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  if (isWindowsPath(folder)) [folder, path] = [folder.toLowerCase(), path.toLowerCase()];
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** The home folder that a path lies in, since transcripts do not name it. */
export const homeOf = (path: string): string | null => HOME.exec(path)?.[0] ?? null;
