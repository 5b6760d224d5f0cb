// Programs that copy, move, link, make and remove files.

import { posix } from 'node:path';
import { isSurelyFolder, seemsFile } from '../files/names.js';
import { mayRemoveFrom, remove, setMode, type Transfer, transfer } from '../files/operations.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { Options } from '../shell/options.js';
import { each } from '../shell/tables.js';
import { GLOB, UNKNOWN } from '../trace/text.js';

const REMOTE = /^(?:[\w.@-]{2,}:|rsync:\/\/)/;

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

const DELETES_EXTRAS = [
  '--del',
  '--delete',
  ...['before', 'during', 'delay', 'after', 'excluded'].map((when) => `--delete-${when}`),
];

/** `copy` is the folder in the destination that is made the same as the source. */
function removeExtras(call: Call, destination: string, copy: string): void {
  const listed = call.trace.clues.removedByMirror() ?? [];
  // A folder is listed after each of its files.
  for (const path of listed) if (!path.endsWith('/')) remove(call, `${destination}/${path}`, false);
  if (listed.length === 0 || !call.isOutputWhole) mayRemoveFrom(call, `${destination}/${copy}`);
}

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
      if (isTree && options.has(...DELETES_EXTRAS))
        removeExtras(call, destination, local.endsWith('/') ? '.' : posix.basename(local));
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
