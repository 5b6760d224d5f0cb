// Shells, Python and Node. Code that the command spells out, or that was written earlier, is analysed.

import { posix } from 'node:path';
import type { Call, Program, Programs } from '../call.js';
import { runJavaScript } from '../scripts/javascript.js';
import { runPython } from '../scripts/python.js';
import { streamOf } from '../state.js';
import { each } from '../tables.js';
import { UNKNOWN, wordsOf } from '../text.js';
import { generator, harmless, subcommands, tool } from './tools.js';

/** Any other module is taken for the program of the same name. */
const HARMLESS_MODULE = /^(?:http\.server|site|sysconfig|platform|timeit|pydoc|tokenize|ast|dis|ensurepip|this)$/;

const isStdin = (file: string | undefined): boolean => file === undefined || file === '-' || file === '/dev/stdin';

/** Reads a script. One that comes on stdin uses that up. */
function sourceOf(call: Call, file: string | undefined): string {
  const source = call.content(file);
  if (isStdin(file)) call.shell = Object.assign(call.shell.fork(), { stdin: streamOf() });
  return source;
}

const shell: Program = (call) => {
  const options = call.options({ valued: ['-o', '-O', '--rcfile', '--init-file'], stopsAtOperand: true });
  if (options.has('-n')) return;
  const [first, ...rest] = options.has('-s') ? ['-', ...options.operands] : options.operands;
  const isInline = options.has('-c');
  const source = isInline ? (first ?? '') : sourceOf(call, first);
  if (source === UNKNOWN) return call.opaque();
  const child = call.shell.fork();
  child.positional = isInline ? rest : [first ?? call.name, ...rest];
  child.exitsOnError = options.has('-e');
  return call.runScript(source, child);
};

const jsonTool: Program = (call) => {
  const [input, output] = call.options({ valued: ['--indent'] }).operands;
  call.content(input);
  if (output) call.change(output, { method: 'script', creates: true });
};

function runModule(call: Call, name: string, args: string[]): ReturnType<Program> {
  if (name === 'json.tool') return call.continueAs(jsonTool, args);
  if (name === 'build') return tool({ mayChange: ['dist/'] })(call);
  return HARMLESS_MODULE.test(name) ? undefined : call.run([name, ...args]);
}

const python: Program = (call) => {
  // `-c` and `-m` end the interpreter's own options, so their value is the first operand.
  const options = call.options({ valued: ['-W', '-X'], attached: ['-m'], stopsAtOperand: true });
  const [first, ...rest] = options.operands;
  const attachedModule = options.value('-m');
  if (attachedModule)
    return runModule(call, attachedModule, call.args.slice(call.args.indexOf(`-m${attachedModule}`) + 1));
  if (options.has('-m')) return runModule(call, first ?? '', rest);
  if (options.has('-V', '-h')) return;
  if (options.has('-c')) return runPython(call, first ?? '', ['-c', ...rest]);
  if (first && posix.basename(first) === 'manage.py') return call.run(['django-admin', ...rest]);
  const source = sourceOf(call, first);
  return source === UNKNOWN ? call.opaque() : runPython(call, source, [first ?? '-', ...rest]);
};

const NODE = {
  valued: [
    '-e',
    '-r',
    '-C',
    '--eval',
    '--require',
    '--import',
    '--loader',
    '--input-type',
    '--env-file',
    '--conditions',
    '--tsconfig',
  ],
  stopsAtOperand: true,
};

/** A package's own script is the program of the same name. */
const INSTALLED_SCRIPT = /(?:^|\/)node_modules\/(?:\.bin\/)?([\w-]+)(?:$|\/(?:bin\/|\1\.))/;

const node: Program = (call) => {
  const options = call.options(NODE);
  if (options.has('-v', '-c', '--check')) return;
  if (options.has('--test')) return options.has('--test-update-snapshots') ? call.mayRewrite() : undefined;
  const [first, ...rest] = options.operands;
  const inline = options.value('-e', '--eval');
  if (inline !== undefined) return runJavaScript(call, inline, options.operands);
  if (options.has('-p', '--print') && first !== undefined) return runJavaScript(call, first, rest);
  const installed = first && INSTALLED_SCRIPT.exec(first)?.[1];
  if (installed) return call.run([installed === 'typescript' ? 'tsc' : installed, ...rest]);
  const source = sourceOf(call, first);
  return source === UNKNOWN ? call.opaque() : runJavaScript(call, source, rest, first ?? '-');
};

/** A script whose text is known, run by its path: its first line names the interpreter. */
export function scriptAt(path: string): Program {
  return (call) => {
    const [firstLine = ''] = call.content(path).split('\n', 1);
    const interpreter = firstLine.startsWith('#!') ? wordsOf(firstLine.slice(2)) : ['sh'];
    return call.run([...interpreter, path, ...call.args]);
  };
}

export const interpreters: Programs = {
  ...each(['bash', 'sh', 'zsh', 'dash', 'ksh', 'ash'], shell),
  ...each(['python', 'pypy', 'py'], python),
  ...each(['node', 'nodejs', 'tsx', 'ts-node'], node),
  deno: subcommands({
    fmt: tool({ rewrites: 'operands', unless: ['--check'] }),
    lint: tool({ rewrites: 'operands', when: ['--fix'] }),
    eval: (call) => call.continueAs(node, ['-e', ...call.args]),
    ...each(['test', 'check', 'info', 'doc'], harmless),
    ...each(['add', 'remove', 'install', 'init'], generator),
  }),
  php: (call) => (/^-[lvmi]$/.test(call.args[0] ?? '') ? undefined : call.opaque()),
};
