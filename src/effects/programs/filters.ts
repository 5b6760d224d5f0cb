// Programs that read files or stdin and print, and the few ways in which they write.

import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { isKnown, linesOf } from '../trace/text.js';

interface Filter {
  valued?: string[];
  /** The first operand is a pattern or a program, unless one of these options gives that. */
  patternUnless?: string[];
  /** Options with which it does not read stdin although it has no file. */
  noInput?: string[];
  /** Options that name a file to write. */
  output?: string[];
  /** The second operand is a file to write. */
  writesSecond?: boolean;
}

export function filter({ valued = [], patternUnless, noInput = [], output = [], writesSecond }: Filter = {}): Program {
  const syntax = { valued: [...valued, ...output] };
  return (call) => {
    const options = call.options(syntax);
    const files = options.operands.slice(patternUnless !== undefined && !options.has(...patternUnless) ? 1 : 0);
    if (!options.has(...noInput)) call.inputs(files);
    for (const file of [...options.values(...output), ...(writesSecond ? files.slice(1, 2) : [])])
      if (file !== '-') call.change(file, { creates: true });
  };
}

const tee: Program = (call) => {
  const options = call.options();
  const appends = options.has('-a', '--append');
  // The files are opened before anything is read, so they are written even if the input never ends.
  for (const file of options.operands) {
    const text = (appends ? call.content(file) : '') + call.shell.stdin.text;
    const appended = appends ? call.shell.stdin.text : undefined;
    call.change(file, { action: appends ? 'append' : 'write', creates: true, text, appended });
  }
  call.print(call.input());
  return 'likely';
};

const sort: Program = (call) => {
  const options = call.options({ valued: ['-k', '-t', '-o', '-S', '-T', '--key', '--field-separator', '--output'] });
  const lines = call.inputs(options.operands).flatMap(({ text }) => linesOf(text));
  const output = options.value('-o', '--output');
  if (output) call.change(output, { creates: true });
  // A list of paths from `find` names the same files in any order.
  else if (lines.length === 1 && !isKnown(lines[0] ?? '')) call.print(call.shell.stdin.text);
};

const sd: Program = (call) => {
  const options = call.options({ valued: ['-f', '-n', '--flags', '--max-replacements'] });
  const files = options.operands.slice(2);
  if (files.length === 0) call.input();
  if (!options.has('-p', '--preview')) for (const file of files) call.change(file);
};

export const filters: Programs = {
  tee,
  sponge: (call) => call.continueAs(tee, call.args),
  sort,
  sd,
  uniq: filter({ valued: ['-f', '-s', '-w'], writesSecond: true }),
  xxd: filter({ valued: ['-c', '-g', '-l', '-s', '-o'], writesSecond: true }),
  shuf: filter({ valued: ['-n', '-i'], noInput: ['-i', '-e'], output: ['-o', '--output'] }),
  iconv: filter({ valued: ['-f', '-t', '--from-code', '--to-code'], noInput: ['-l'], output: ['-o', '--output'] }),
  base64: filter({ valued: ['-w', '-b'], output: ['-o', '--output'] }),
  ...each(['paste', 'join'], filter({ valued: ['-d', '-t', '-j', '-o', '-e'] })),
  ...each(['column', 'fold', 'fmt', 'expand', 'unexpand'], filter({ valued: ['-s', '-w', '-c', '-o', '-N'] })),
  ...each(['od', 'hexdump', 'strings'], filter({ valued: ['-A', '-t', '-N', '-j', '-n', '-s', '-e'] })),
  ...each(['shasum', 'md5'], filter({ valued: ['-a'] })),
  ...each(
    [
      'wc',
      'tac',
      'rev',
      'cksum',
      'sum',
      'md5sum',
      'sha1sum',
      'sha256sum',
      'sha384sum',
      'sha512sum',
      'b2sum',
      'base32',
      'zcat',
      'bzcat',
      'xzcat',
      'tsort',
      'bc',
      'dc',
    ],
    filter(),
  ),
  ...each(['diff', 'cmp', 'comm', 'sdiff', 'diff3', 'colordiff'], filter()),
  ...each(['tr', 'envsubst', 'pbcopy', 'xclip', 'wl-copy', 'clip', 'col', 'ts'], (call) => void call.input()),
};
