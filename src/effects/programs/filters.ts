// Programs that read files or stdin and print: which lines they show, and the few ways in which they write.

import { posix } from 'node:path';
import type { Program, Programs } from '../call.js';
import { narrow, type Range, show } from '../reads.js';
import { each } from '../tables.js';
import { fieldOf, parseJson, stringOf } from '../tasks/json.js';
import { isKnown, linesOf, UNKNOWN } from '../text.js';
import { hasExtension } from './names.js';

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

function filter({ valued = [], patternUnless, noInput = [], output = [], writesSecond }: Filter = {}): Program {
  const syntax = { valued: [...valued, ...output] };
  return (call) => {
    const options = call.options(syntax);
    const files = options.operands.slice(patternUnless !== undefined && !options.has(...patternUnless) ? 1 : 0);
    if (!options.has(...noInput)) call.inputs(files);
    for (const file of [...options.values(...output), ...(writesSecond ? files.slice(1, 2) : [])])
      if (file !== '-') call.change(file, { creates: true });
  };
}

/** Shows every line, though perhaps not as it is in the file. */
function viewer(valued: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    const ranges = options.values('-r', '--line-range').map(batRange);
    for (const stream of call.inputs(options.operands)) {
      const shown =
        ranges.length > 0 ? narrow(call.trace, stream, call.name, ranges) : show(call.trace, stream, call.name);
      call.print({ ...shown, text: UNKNOWN });
    }
  };
}

function batRange(text: string): Range {
  const [from = '', to = from] = text.split(':');
  return [Number(from || 1), to.startsWith('+') ? Number(from) + Number(to) : Number(to || -1)];
}

const cat: Program = (call) => {
  const { operands } = call.options();
  const flags = call.args.filter((word) => word.startsWith('-') && word !== '-' && word !== '--').join(' ');
  for (const [at, stream] of call.inputs(operands).entries()) {
    show(call.trace, stream, 'cat');
    const output = flags === '' ? stream : { ...stream, text: UNKNOWN };
    const path = call.shell.resolve(operands[at] ?? UNKNOWN);
    const isOneFile = isKnown(path) && stream.reads[0]?.path === path;
    if (isOneFile && (flags === '' || flags === '-n')) call.printFile(output, path, flags === '-n');
    else call.print(output);
  }
  return operands.length === 0 ? 'likely' : 'maybe';
};

function ends(rangeOf: (count: string) => Range): Program {
  return (call) => {
    call.args = call.args.map((word, at) =>
      /^[-+]\d+$/.test(word) && !/^-(?:[nc]|-lines|-bytes)$/.test(call.args[at - 1] ?? '')
        ? `-n${word.replace('-', '')}`
        : word,
    );
    const options = call.options({ valued: ['-n', '--lines', '-c', '--bytes', '-s', '--sleep-interval', '--pid'] });
    const range = options.has('-c', '--bytes') ? null : rangeOf(options.value('-n', '--lines') ?? '10');
    for (const stream of call.inputs(options.operands)) call.print(narrow(call.trace, stream, call.name, [range]));
    if (options.has('-f', '-F', '--follow') && call.trace.setting.ending !== 'ok') call.trace.reach.mayHaveStopped();
  };
}

const tee: Program = (call) => {
  const options = call.options();
  const appends = options.has('-a', '--append');
  // The files are opened before anything is read, so they are written even if the input never ends.
  for (const file of options.operands) {
    const text = (appends ? call.content(file) : '') + call.shell.stdin.text;
    call.change(file, { action: appends ? 'append' : 'write', creates: true, text });
  }
  call.print(call.input());
  return 'likely';
};

/** With one of `treeOptions` and no path it searches the working folder, and otherwise stdin. */
function search(valued: string[], treeOptions: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    const places = options.operands.slice(options.has('-e', '-f', '--regexp', '--file', '--files') ? 0 : 1);
    const streams = places.length > 0 || !options.has(...treeOptions) ? call.inputs(places) : [];
    // A pattern that matches every line is a way to number them.
    if (/^\^?$/.test(options.operands[0] ?? UNKNOWN) && !options.has('-c', '-v', '-q'))
      for (const stream of streams) call.print({ ...show(call.trace, stream, call.name), text: UNKNOWN });
    if (!options.has('-l', '-L', '--files-with-matches', '--files-without-match', '--files') || places.length === 0)
      return;
    const end = options.has('-Z', '-0', '--null') ? '\0' : '\n';
    call.print(
      places.map((place) => `${hasExtension(place) ? posix.dirname(place) : place}/${UNKNOWN}${end}`).join(''),
    );
  };
}

const sort: Program = (call) => {
  const options = call.options({ valued: ['-k', '-t', '-o', '-S', '-T', '--key', '--field-separator', '--output'] });
  const lines = call.inputs(options.operands).flatMap(({ text }) => linesOf(text));
  const output = options.value('-o', '--output');
  if (output) call.change(output, { creates: true });
  // A list of paths from `find` names the same files in any order.
  else if (lines.length === 1 && !isKnown(lines[0] ?? '')) call.print(call.shell.stdin.text);
};

/** The raw value of a filter such as `.tool_input.file_path // empty` on known JSON, which is how hooks read their input. */
function jqValue(filter: string, input: string): string | undefined {
  const json = isKnown(input) ? parseJson(input) : undefined;
  const values = filter.split('//').map((choice) => {
    const path = /^\s*((?:\.\w+\??)+)\s*$/.exec(choice)?.[1];
    return path?.replaceAll('?', '').split('.').slice(1).reduce(fieldOf, json);
  });
  return stringOf(values.find((value) => value !== undefined));
}

const jq: Program = (call) => {
  const [flag, expression = '', file] = call.args;
  const value =
    (flag === '-r' || flag === '--raw-output') && file === undefined
      ? jqValue(expression, call.shell.stdin.text)
      : undefined;
  if (value !== undefined) {
    call.print(`${value}\n`);
    return 'likely';
  }
  const takesTwo = (word = ''): boolean => /^--(?:arg|argjson|slurpfile|rawfile)$/.test(word);
  const args = call.args.filter((_, at) => !takesTwo(call.args[at - 1]) && !takesTwo(call.args[at - 2]));
  return call.continueAs(
    filter({ valued: ['--indent', '-f', '-L'], patternUnless: ['-f'], noInput: ['-n', '--null-input'] }),
    args,
  );
};

const yq: Program = (call) => {
  const options = call.options({
    valued: ['-o', '-p', '-I', '--output-format', '--input-format', '--indent', '--from-file'],
  });
  const operands = options.operands.slice(/^(?:e|ea|eval|eval-all)$/.test(options.operands[0] ?? '') ? 1 : 0);
  const files = operands.slice(options.has('--from-file') || /\.(?:ya?ml|json)$/.test(operands[0] ?? '') ? 0 : 1);
  if (options.has('-i', '--inplace', '--in-place')) call.change(files[0] ?? operands.at(-1) ?? UNKNOWN);
  else if (!options.has('-n', '--null-input')) call.inputs(files);
};

const sd: Program = (call) => {
  const options = call.options({ valued: ['-f', '-n', '--flags', '--max-replacements'] });
  const files = options.operands.slice(2);
  if (files.length === 0) call.input();
  if (!options.has('-p', '--preview')) for (const file of files) call.change(file);
};

const CUT_VALUED = ['-d', '-f', '-c', '-b', '--delimiter', '--fields', '--characters'];
const GREP_VALUED = [
  '-e',
  '-f',
  '-m',
  '-A',
  '-B',
  '-C',
  '-d',
  '-D',
  '--regexp',
  '--file',
  '--max-count',
  '--after-context',
  '--before-context',
  '--context',
  '--include',
  '--exclude',
  '--exclude-dir',
];
const RIPGREP_VALUED = [
  ...GREP_VALUED,
  '-g',
  '-t',
  '-T',
  '-r',
  '-j',
  '-M',
  '-E',
  '--glob',
  '--iglob',
  '--type',
  '--type-not',
  '--replace',
  '--max-depth',
  '--sort',
];

export const filters: Programs = {
  cat,
  nl: viewer(['-b', '-s', '-w', '-v', '-i', '-n', '-h', '-f', '-d', '-l']),
  pr: viewer(['-w', '-l', '-o', '-h']),
  ...each(['less', 'more'], viewer([])),
  ...each(
    ['bat', 'batcat'],
    viewer(['-r', '-l', '-H', '--line-range', '--language', '--style', '--theme', '--color', '--paging']),
  ),
  head: ends((count) => [1, count.startsWith('-') ? Number(count) - 1 : Number(count)]),
  tail: ends((count) => (count.startsWith('+') ? [Number(count) || 1, -1] : [-Math.abs(Number(count)), -1])),
  tee,
  sponge: (call) => call.continueAs(tee, call.args),
  ...each(['grep', 'egrep', 'fgrep', 'zgrep'], search(GREP_VALUED, ['-r', '-R', '--recursive'])),
  // These take an open stdin for their input, which is why they hang where the guard is off.
  ...each(['rg', 'ag', 'ack'], search(RIPGREP_VALUED, ['--files', '--type-list'])),
  sort,
  ...each(['jq', 'gojq', 'jaq'], jq),
  yq,
  sd,
  uniq: filter({ valued: ['-f', '-s', '-w'], writesSecond: true }),
  xxd: filter({ valued: ['-c', '-g', '-l', '-s', '-o'], writesSecond: true }),
  shuf: filter({ valued: ['-n', '-i'], noInput: ['-i', '-e'], output: ['-o', '--output'] }),
  iconv: filter({ valued: ['-f', '-t', '--from-code', '--to-code'], noInput: ['-l'], output: ['-o', '--output'] }),
  base64: filter({ valued: ['-w', '-b'], output: ['-o', '--output'] }),
  // Cutting long lines short still shows the file, and picking columns does not.
  cut: (call) =>
    (call.options({ valued: CUT_VALUED }).has('-c', '--characters')
      ? viewer(CUT_VALUED)
      : filter({ valued: CUT_VALUED }))(call),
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
