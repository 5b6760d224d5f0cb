// Programs whose output often becomes a path or a file's content.
import { posix } from 'node:path';
import { numbersBetween } from '../bash/braces.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { UNKNOWN, unescaped, unknownAt } from '../trace/text.js';

function printing(output: (call: Call) => string): Program {
  return (call) => {
    call.print(output(call));
    return 'likely';
  };
}

/** Shells differ on the other escapes. */
const decoded = (text: string): string =>
  text.replace(/\\(?:0\d|.)/gs, (sequence) => (/^\\[ntr0\\]$/.test(sequence) ? unescaped(sequence) : UNKNOWN));

function echo({ args }: Call): string {
  const first = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = args.slice(0, first < 0 ? undefined : first).join('');
  const text = first < 0 ? '' : args.slice(first).join(' ');
  return (flags.includes('e') ? decoded(text) : text) + (flags.includes('n') ? '' : '\n');
}

function printf(call: Call): string {
  const variable = call.args[0] === '-v' ? call.args[1] : undefined;
  const [format = '', ...values] = call.args.slice(variable ? 2 : call.args[0] === '--' ? 1 : 0);
  let text = '';
  let used = 0;
  do {
    call.trace.budget.spend(format.length);
    text += decoded(format).replace(/%([-+ #\d.*]*)([A-Za-z%])/g, (_, flags: string, type: string) =>
      type === '%' ? type : formatted(values[used++] ?? '', flags, type),
    );
  } while (used > 0 && used < values.length);
  if (variable) call.shell.set(variable, text);
  return variable ? '' : text;
}

function formatted(value: string, flags: string, type: string): string {
  if (type === 'd' && /^(?:0\d)?$/.test(flags) && /^\d+$/.test(value)) return value.padStart(Number(flags), '0');
  if (flags !== '') return UNKNOWN;
  return type === 's' ? value : type === 'b' ? decoded(value) : UNKNOWN;
}

function seq({ args }: Call): string {
  const numbers = args.map(Number);
  const [first = 1, step = 1] = numbers.slice(0, -1);
  const values = numbers.every(Number.isInteger) ? numbersBetween(first, numbers.at(-1) ?? 0, step) : null;
  return values?.map((value) => `${value}\n`).join('') ?? UNKNOWN;
}

function mktemp(call: Call): string {
  const options = call.options({ valued: ['-p', '--suffix'] });
  const [template] = options.operands;
  const folder = options.value('-p', '--tmpdir') ?? (!template || options.has('-t', '--tmpdir') ? '/tmp' : '.');
  const name = (template ?? 'tmp.').replace(/X{3,}|$/, call.trace.randomName());
  const path = call.shell.resolve(name.startsWith('/') ? name : `${folder}/${name}`);
  if (options.has('-d', '--directory')) call.trace.files.addFolder(path);
  else if (posix.dirname(path) !== '/tmp' && !options.has('-u')) call.change(path, { kind: 'file-op', creates: true });
  return `${path}\n`;
}

export const printers: Programs = {
  echo: printing(echo),
  printf: printing(printf),
  pwd: printing(({ shell }) => `${shell.cwd}\n`),
  seq: printing(seq),
  mktemp: printing(mktemp),
  dirname: printing(({ args: [path = ''] }) => `${unknownAt(path) === 0 ? UNKNOWN : posix.dirname(path)}\n`),
  // Every spelling that it can give names the same file.
  cygpath: printing((call) => `${call.options({ valued: ['-t', '-F'] }).operands[0] ?? UNKNOWN}\n`),
  basename: printing((call) => {
    const options = call.options({ valued: ['-s'] });
    const [path = '', suffix = options.value('-s')] = options.operands;
    return `${posix.basename(path, suffix)}\n`;
  }),
  ...each(
    ['realpath', 'readlink'],
    printing((call) => {
      const options = call.options();
      const isAbsolute = call.name === 'realpath' ? !options.has('--relative-to') : options.has('-f', '-e', '-m');
      return `${isAbsolute ? call.shell.resolve(options.operands[0] ?? UNKNOWN) : UNKNOWN}\n`;
    }),
  ),
};
