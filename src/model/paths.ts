// One spelling for paths from any platform: absolute, forward slashes, upper-case drive letter.
// A path on a network share, `\\host\share\a`, keeps two slashes at its start: `//host/share/a`.
import { posix } from 'node:path';

const DRIVE = /^([A-Za-z]):(?:[\\/]|$)/;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]([^\\/]+)/;
/** Windows' forms for long paths: `\\?\C:\a` and `\\?\UNC\host\share\a`. */
const LONG_DRIVE = /^[\\/]{2}[?.][\\/](?=[A-Za-z]:)/;
const LONG_SHARE = /^[\\/]{2}[?.][\\/]UNC[\\/]/i;
const GIT_BASH_DRIVE = /^(?:\/cygdrive)?\/([A-Za-z])(?:\/|$)/;
const MACOS_PRIVATE = /^\/private(?=\/(?:tmp|var|etc)(?:\/|$))/;
const MACOS_ALIAS = /^\/(?:tmp|var|etc)(?:\/|$)/;
/** A sign of Windows, an empty name, `.` or `..`. */
const NEEDS_TIDYING = /[\\:]|^$|\/\/|\/$|(?:^|\/)\.\.?(?:\/|$)/;
const HOME = /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)(?=\/|$)/;

export const isWindowsPath = (path: string): boolean => DRIVE.test(path) || SHARE.test(path);

/** A Windows path, split after its drive or share. No `..` leads above that root. */
interface Rooted {
  root: string;
  rest: string;
}

function splitRoot(path: string): Rooted | null {
  const usual = path.replace(LONG_DRIVE, '').replace(LONG_SHARE, '//');
  const share = SHARE.exec(usual);
  if (share) return { root: `//${share[1]}/${share[2]}`, rest: usual.slice(share[0].length) };
  return onDrive(DRIVE, usual);
}

function onDrive(form: RegExp, path: string): Rooted | null {
  const drive = form.exec(path);
  return drive && { root: `${drive[1]?.toUpperCase()}:`, rest: path.slice(drive[0].length) };
}

function joinRoot({ root, rest }: Rooted): string {
  const inside = posix.resolve('/', rest.replaceAll('\\', '/'));
  return inside === '/' && root.startsWith('//') ? root : root + inside;
}

/** Resolves `text` against `cwd`, which is itself a result of this function, or `/`. */
export function resolvePath(cwd: string, text: string): string {
  // Most paths need no tidying, and this is called for nearly every word of every command.
  if (!NEEDS_TIDYING.test(text) && !NEEDS_TIDYING.test(cwd))
    return spellLike(cwd, text.startsWith('/') ? text : `${cwd}/${text}`);
  const here = isWindowsPath(cwd) ? splitRoot(cwd) : null;
  // On other systems, `//usr/bin` is `/usr/bin`.
  const mayBeRooted = here !== null || !text.startsWith('/');
  const rooted = mayBeRooted && isWindowsPath(text) ? splitRoot(text) : here && onDrive(GIT_BASH_DRIVE, text);
  if (rooted) return joinRoot(rooted);
  if (here && !text.startsWith('/'))
    return joinRoot({ root: here.root, rest: text.startsWith('\\') ? text : `${here.rest}/${text}` });
  return spellLike(cwd, posix.resolve(here ? '/' : cwd, text));
}

/** A folder that is already absolute, keeping its own spelling of macOS's temp folders. */
export function folderPath(text: string): string {
  const rooted = splitRoot(text);
  return rooted ? joinRoot(rooted) : resolvePath(MACOS_PRIVATE.test(text) ? text : '/', text);
}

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

/** The folders that hold a path, from the nearest outwards. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let inner = path; posix.dirname(inner) !== inner; inner = posix.dirname(inner))
    folders.push(posix.dirname(inner));
  return folders;
}

/** The same for all spellings that macOS or Windows take for one file. */
export const folded = (path: string): string => path.normalize('NFC').toLowerCase();

/** Also with the spellings that Windows and macOS take for the same folder. */
export const isInGitFolder = (path: string): boolean =>
  /[\\/](?:\.git|git~1)[. ]*(?:[\\/:]|$)/i.test(path.replace(/\p{Cf}/gu, ''));

/** For stored names, which are relative to the project, or absolute if they lie outside it. */
export const wholePath = (project: string, name: string): string =>
  name.startsWith('/') || isWindowsPath(name) ? name : `${project}/${name}`;
