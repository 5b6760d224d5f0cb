// Archivers and compressors.

import { seemsFile } from '../files/names.js';
import { remove } from '../files/operations.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { GLOB } from '../trace/text.js';

const make = (call: Call, path: string): void => call.change(path, { kind: 'file-op', creates: true });

function extract(call: Call, folder = '.', members: string[] = []): void {
  for (const member of members.length > 0 ? members : ['']) {
    const path = `${folder}/${member}`;
    call.change(path, { kind: 'file-op', creates: true, isFolder: !seemsFile(call, path) });
  }
}

const tar: Program = (call) => {
  const [first = '', ...rest] = call.args;
  // The old style has no dash, and takes the archive's name from the next argument wherever the `f` stands.
  if (!first.startsWith('-')) call.args = [`-${first.replace('f', '')}${first.includes('f') ? 'f' : ''}`, ...rest];
  const options = call.options({
    valued: ['-f', '-C', '-T', '-X', '-I', '--file', '--directory', '--exclude', '--strip-components'],
  });
  const archive = options.value('-f', '--file') ?? '-';
  if (options.has('-c', '-r', '-u', '--create', '--append', '--update', '--delete')) {
    if (archive !== '-') make(call, archive);
    if (options.has('--remove-files')) for (const path of options.operands) remove(call, path, true);
    return;
  }
  if (archive === '-') call.input();
  if (options.has('-x', '--extract', '--get') && !options.has('-O', '--to-stdout'))
    extract(call, options.value('-C', '--directory'), options.has('--strip-components') ? [] : options.operands);
};

const zip: Program = (call) => {
  const options = call.options({ valued: ['-x', '-i', '-P'] });
  const [archive, ...members] = options.operands;
  if (archive && archive !== '-') make(call, archive.includes('.') ? archive : `${archive}.zip`);
  if (options.has('-m', '--move')) for (const member of members) remove(call, member, true);
};

const unzip: Program = (call) => {
  const options = call.options({ valued: ['-d', '-x', '-P'] });
  if (!options.has('-l', '-t', '-p', '-c', '-v', '-z', '-Z'))
    extract(call, options.value('-d'), options.has('-j') ? [] : options.operands.slice(1));
};

const sevenZip: Program = (call) => {
  const options = call.options({ attached: ['-o', '-p', '-x', '-i', '-t', '-m', '-s'] });
  const [action = '', archive = ''] = options.operands;
  if (action === 'x' || action === 'e') extract(call, options.value('-o'));
  else if (['a', 'u', 'd'].includes(action)) make(call, archive);
  if (call.args.includes('-sdel')) for (const member of options.operands.slice(2)) remove(call, member, true);
};

function compressor(suffix: string, keepsSource = false): Program {
  return (call) => {
    const options = call.options({ valued: ['-S', '-T', '-o'] });
    if (options.operands.length === 0) call.input();
    if (options.has('-c', '-l', '-t', '--stdout', '--list', '--test')) return;
    const unpacks = options.has('-d', '--decompress') || call.name.includes('un');
    for (const operand of options.operands) {
      const file = options.has('-r', '--recursive') ? `${operand}/${GLOB}**` : operand;
      make(call, options.value('-o') ?? (unpacks ? file.replace(/\.\w+$/, '') : file + suffix));
      if (!keepsSource && !options.has('-k', '--keep')) remove(call, file, false);
    }
  };
}

export const archives: Programs = {
  ...each(['tar', 'bsdtar'], tar),
  zip,
  unzip,
  ...each(['7z', '7za', '7zz'], sevenZip),
  ...each(['gzip', 'gunzip', 'pigz'], compressor('.gz')),
  ...each(['bzip2', 'bunzip2'], compressor('.bz2')),
  ...each(['xz', 'unxz'], compressor('.xz')),
  ...each(['zstd', 'unzstd'], compressor('.zst', true)),
};
