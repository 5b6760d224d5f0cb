// Programs that copy, move, link, make and remove files.

import { posix } from 'node:path';
import { isWithin } from '../../model/paths.js';
import type { Call, Program, Programs } from '../call.js';
import { Options } from '../options.js';
import { each } from '../tables.js';
import { GLOB, UNKNOWN } from '../text.js';
import { isSurelyFolder, seemsFile } from './names.js';

const DRAFT_NAME = /(?:^|[/._-])(?:te?mp|new|out|fixed|patched|updated)(?:[/._-]|\d*$)/i;
const REMOTE = /^(?:[\w.@-]{2,}:|rsync:\/\/)/;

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
    if (how.moves)
      call.change(source, { kind: 'file-op', method, action: 'delete', isFolder, movedTo: shell.resolve(target) });
  }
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

function copier(how: (options: Options) => Transfer, valued: string[] = []): Program {
  const syntax = { valued: ['-t', '-S', '--target-directory', '--suffix', ...valued] };
  return (call) => {
    const options = call.options(syntax);
    const sources = [...options.operands];
    const folder = options.value('-t', '--target-directory') ?? (sources.length === 1 ? '.' : undefined);
    const destination = folder === undefined ? sources.pop() : `${folder}/`;
    if (destination === undefined) return;
    const details = { exact: options.has('-T', '--no-target-directory'), ...how(options) };
    if (options.has('--parents'))
      for (const source of sources) transfer(call, [source], `${destination}/${source}`, { ...details, exact: true });
    else {
      if (options.has('-b', '--backup') && seemsFile(call, destination))
        transfer(call, [destination], destination + (options.value('-S', '--suffix') ?? '~'), { exact: true });
      transfer(call, sources, destination, details);
    }
  };
}

const mkdir: Program = (call) => {
  for (const word of call.options({ valued: ['-m', '--mode'] }).operands)
    call.trace.files.addFolder(call.shell.resolve(word));
  call.print('');
  return 'likely';
};

/** `rsync` and `scp`: either end may be on another machine. */
function syncer(valued: string[], dryRun: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    const sources = options.operands.slice(0, -1);
    const destination = options.operands.at(-1);
    if (options.has(...dryRun) || destination === undefined || sources.length === 0) return;
    for (const source of REMOTE.test(destination) ? [] : sources) {
      const local = source.replace(REMOTE, `/${UNKNOWN}/`);
      const isTree = options.has('-a', '-r', '--archive', '--recursive') && !seemsFile(call, local);
      const into = isTree || sources.length > 1 ? `${destination}/` : destination;
      transfer(call, [local.endsWith('/') ? `${local}.` : local], into, { recursive: isTree });
    }
    if (options.has('--remove-source-files'))
      for (const source of sources) if (!REMOTE.test(source)) remove(call, source, true);
  };
}

const dd: Program = (call) => {
  const operand = (key: string): string | undefined =>
    call.args.find((word) => word.startsWith(key))?.slice(key.length);
  const [input, output] = [operand('if='), operand('of=')];
  if (input === undefined) call.input();
  if (output !== undefined) call.change(output, { kind: input === undefined ? 'edit' : 'file-op', creates: true });
};

function maker(valued: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    for (const file of options.operands)
      call.change(file, { kind: 'file-op', creates: !options.has('-c', '--no-create') });
  };
}

const touch: Program = (call) => {
  const options = call.options({ valued: ['-d', '-r', '-t', '--date', '--reference'] });
  // Only a file that was not there is changed, and none is made with `-c` or from a wildcard.
  const files = options.has('-c', '--no-create') ? [] : options.operands.filter((file) => !file.includes(GLOB));
  for (const file of files)
    if (!call.trace.files.isFile(call.shell.resolve(file)))
      call.change(file, { kind: 'file-op', creates: true, isPossible: call.trace.reach.isInBranch });
};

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

const chmod: Program = (call) => {
  // A mode such as `-x` looks like an option.
  const isOption = (word: string): boolean => /^(?:-[RcfvhHLP]+|--.*)$/.test(word);
  const options = new Options(call.args.filter(isOption));
  const operands = call.args.filter((word) => !isOption(word));
  const [mode = UNKNOWN, ...paths] = options.has('--reference') ? [UNKNOWN, ...operands] : operands;
  for (const path of paths) {
    if (options.has('-R', '--recursive')) setMode(call, path, mode, !seemsFile(call, path));
    else if (!isSurelyFolder(call, path)) setMode(call, path, mode);
  }
};

const split: Program = (call) => {
  const [file = '-', prefix = 'x'] = call.options({
    valued: ['-a', '-b', '-C', '-l', '-n', '-t', '--lines', '--bytes'],
  }).operands;
  call.content(file);
  call.change(`${prefix}${GLOB}*`, { kind: 'file-op', creates: true });
};

/** Without `-v`, it prints nothing when it succeeds. */
function silent(program: Program): Program {
  return (call) => {
    if (!call.options().has('-v', '--verbose')) call.print('');
    return program(call);
  };
}

export const files: Programs = {
  ...each(
    ['rm', 'unlink', 'shred'],
    silent((call) => {
      const options = call.options({ valued: ['-n', '-s'] });
      for (const word of options.operands) remove(call, word, options.has('-r', '-R', '--recursive'));
    }),
  ),
  ...each(['trash', 'trash-put', 'rimraf', 'del-cli'], (call) => {
    for (const word of call.options().operands) remove(call, word, true);
  }),
  cp: silent(copier((options) => ({ recursive: options.has('-r', '-R', '-a', '--recursive', '--archive') }))),
  mv: silent(copier(() => ({ recursive: true, moves: true }))),
  ...each(
    ['ln', 'link'],
    copier((options) => ({
      links: options.has('-s', '--symbolic') ? 'symbolic' : 'hard',
      exact: options.has('-T', '-n', '-h') && options.operands.length === 2,
    })),
  ),
  install: (call) => {
    const isFolders = call.options().has('-d', '--directory');
    return isFolders ? mkdir(call) : copier(() => ({}), ['-m', '-o', '-g', '--mode', '--owner', '--group'])(call);
  },
  rsync: syncer(
    [
      '-e',
      '-f',
      '--rsh',
      '--filter',
      '--exclude',
      '--include',
      '--exclude-from',
      '--include-from',
      '--files-from',
      '--chmod',
    ],
    ['-n', '--dry-run', '--list-only'],
  ),
  scp: syncer(['-P', '-i', '-o', '-F', '-J', '-l', '-c'], []),
  rename: (call) => {
    const options = call.options();
    if (options.has('-n', '--no-act', '--dry-run', '--nono')) return;
    for (const file of options.operands.slice(options.operands[0]?.includes('/') ? 1 : 2))
      transfer(call, [file], `${posix.dirname(file)}/${UNKNOWN}`, { moves: true, exact: true });
  },
  mkdir,
  chmod: silent(chmod),
  touch: silent(touch),
  truncate: maker(['-s', '-r', '--size', '--reference']),
  fallocate: maker(['-l', '-o', '--length', '--offset']),
  dd,
  split,
  csplit: (call) => {
    const prefix = call.options({ valued: ['-f', '-n', '-b', '--prefix'] }).value('-f', '--prefix') ?? 'xx';
    call.change(`${prefix}${GLOB}*`, { kind: 'file-op', creates: true });
  },
  ditto: copier(() => ({ recursive: true, exact: true })),
  ...each(['dos2unix', 'unix2dos'], (call) => {
    const options = call.options({ valued: ['-c'] });
    if (options.operands.length === 0) call.input();
    if (options.has('-i', '--info')) return;
    for (const file of options.has('-n', '--newfile') ? options.operands.slice(1, 2) : options.operands)
      call.change(file);
  }),
};
