// Removing, copying and moving files, and setting their mode: the same for a program, a cmdlet and a library function.
import { posix } from 'node:path';
import { isWithin } from '../../model/paths.js';
import type { Call } from '../shell/call.js';
import { GLOB, knownFolderOf, UNKNOWN } from '../trace/text.js';
import { isSurelyFolder, seemsFile } from './names.js';

const DRAFT_NAME = /(?:^|[/._-])(?:te?mp|new|out|fixed|patched|updated)(?:[/._-]|\d*$)/i;

export interface Transfer {
  /** The source may be a folder. */
  recursive?: boolean;
  moves?: boolean;
  /** The destination is a link, and so has no content of its own. */
  links?: 'hard' | 'symbolic';
  /** The destination is the new name itself, never a folder to put the source in. */
  exact?: boolean;
  method?: string;
}

export function remove(call: Call, word: string, recursive: boolean, method = call.name): void {
  call.change(word, { kind: 'file-op', method, action: 'delete', isFolder: recursive && !seemsFile(call, word) });
}

/** A mirror removes whatever the source lacks, which the command does not show. */
export function mayRemoveFrom(call: Call, folder: string): void {
  call.change(`${folder}/${GLOB}*`, { kind: 'file-op', action: 'delete', isPossible: true });
}

export function transfer(call: Call, sources: string[], destination: string, how: Transfer): void {
  const { shell, trace } = call;
  const { method = call.name } = how;
  const isInto =
    !how.exact &&
    (sources.length > 1 ||
      isSurelyFolder(call, destination) ||
      (isManyToOne(sources, destination) && !seemsFile(call, destination)));
  for (const source of sources) {
    if (call.couldNotOpen(source)) continue;
    const from = shell.resolve(source);
    const target = isInto ? `${destination}/${source.endsWith('/.') ? '' : posix.basename(from)}` : destination;
    const isFolder = Boolean(how.recursive) && !seemsFile(call, source) && !seemsFile(call, target);
    const mayBeInto = !isInto && !how.exact && !isFolder && !isNewName(call, source, destination);
    const content =
      how.links || isFolder || mayBeInto || isManyToOne([source], target)
        ? {}
        : { from, text: trace.files.contentOf(from) };
    const link = how.links && { links: how.links === 'hard' ? [from] : [] };
    const kind = !how.links && isDraft(call, from) ? 'edit' : 'file-op';
    const move = how.moves && { movedFrom: from };
    call.change(target, { kind, method, creates: true, isFolder: isFolder || mayBeInto, ...content, ...link, ...move });
    if (how.moves) nameFolderOfRenames(call, source, target, method);
    if (how.moves)
      call.change(source, { kind: 'file-op', method, action: 'delete', isFolder, movedTo: shell.resolve(target) });
  }
}

/** A loop that works out each file's new name most likely leaves the files in their folder, unless it names another. */
function nameFolderOfRenames(call: Call, source: string, target: string, method: string): void {
  const { shell, trace } = call;
  if (!source.includes(GLOB) || !target.includes(UNKNOWN)) return;
  const isPossible = target.startsWith(UNKNOWN);
  const isInLoop = [...shell.variables.values()].some(({ values }) => values[0] === source);
  const folder = knownFolderOf(shell.resolve(isPossible ? source : target));
  const { cwd, project = cwd } = trace.setting;
  // To name the whole project would say no more than the unknown file does.
  if ((isInLoop || !isPossible) && !isWithin(folder, project))
    call.change(folder, { kind: 'file-op', method, isFolder: true, isPossible });
}

/** In a loop both sides hold the same wildcard, and the destination is then a file. */
const isManyToOne = ([source]: string[], destination: string): boolean =>
  Boolean(source?.includes(GLOB)) && !destination.includes(GLOB) && !destination.includes(UNKNOWN);

/** `mv a.txt docs` most likely moves into a folder, and `mv build.sh build` renames. */
function isNewName(call: Call, source: string, destination: string): boolean {
  if (seemsFile(call, destination) || !seemsFile(call, source)) return true;
  return posix.basename(source).startsWith(posix.basename(destination));
}

/** Content that the session wrote somewhere else first, as opposed to a project file that is being renamed. */
function isDraft({ trace }: Call, path: string): boolean {
  const { cwd, earlier } = trace.setting;
  const change = trace.files.lastChangeTo(path);
  if (change ? change.kind !== 'edit' : !earlier.has(path)) return false;
  if (change?.creates && change.action === 'write') return true;
  return !isWithin(cwd, path) || DRAFT_NAME.test(path.slice(cwd.length));
}

/** Whether a mode such as `755` or `u+x,go-w` lets the owner run the file; undefined where it leaves that as it was. */
function makesExecutable(mode: string): boolean | undefined {
  if (/^[0-7]{3,5}$/.test(mode)) return (Number.parseInt(mode, 8) & 0o100) !== 0;
  const forOwner = mode.split(',').filter((clause) => /^(?:[-+=]|[go]*[ua])/.test(clause));
  const last = forOwner.findLast((clause) => /[x=]/.test(clause));
  return last === undefined ? undefined : /[+=][^-]*x/.test(last);
}

export function setMode(call: Call, word: string, mode: string, isFolder = false, method = call.name): void {
  call.change(word, { kind: 'file-op', method, action: 'mode', isFolder, executable: makesExecutable(mode) });
}
