// Shells, Python and Node. Their code is analysed if the command, the session or the disk shows it.

import { posix } from 'node:path';
import { runJavaScript } from '../scripts/javascript/run.js';
import { runPython } from '../scripts/python/run.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { Options } from '../shell/options.js';
import { type ExitStatus, streamOf } from '../shell/state.js';
import { each } from '../shell/tables.js';
import { judgeProgramByName, runScriptFile } from '../tasks/follow.js';
import { UNKNOWN, wordsOf } from '../trace/text.js';
import { fills, generator, harmless, runsTests, subcommands, tool } from './tools.js';

/** Any other module is taken for the program of the same name. */
const HARMLESS_MODULE = /^(?:http\.server|site|sysconfig|platform|pydoc|tokenize|ast|dis|ensurepip|this)$/;

const isStdin = (file: string | undefined): boolean => file === undefined || file === '-' || file === '/dev/stdin';

/** Hands `run` the script in `file`, or the one on stdin, which uses that up. */
function runSource(
  call: Call,
  file: string | undefined,
  args: string[],
  run: (source: string) => ReturnType<Program>,
): ReturnType<Program> {
  if (file !== undefined && !isStdin(file)) return runScriptFile(call, file, args, run);
  const source = call.content();
  call.shell = Object.assign(call.shell.fork(), { stdin: streamOf() });
  return source === UNKNOWN ? call.opaque() : run(source);
}

const shell: Program = (call) => {
  const options = call.options({ valued: ['-o', '-O', '--rcfile', '--init-file'], stopsAtOperand: true });
  if (options.has('-n')) return;
  const [first, ...rest] = options.has('-s') ? ['-', ...options.operands] : options.operands;
  const isInline = options.has('-c');
  const run = (source: string): ExitStatus => {
    const child = call.shell.fork();
    child.positional = isInline ? rest : [first ?? call.name, ...rest];
    child.exitsOnError = options.has('-e');
    child.isZsh = call.name === 'zsh';
    return call.runScript(source, child);
  };
  if (!isInline) return runSource(call, first, rest, run);
  return first === UNKNOWN ? call.opaque() : run(first ?? '');
};

const jsonTool: Program = (call) => {
  const [input, output] = call.options({ valued: ['--indent'] }).operands;
  call.content(input);
  if (output) call.change(output, { method: 'script', creates: true });
};

function runModule(call: Call, name: string, args: string[]): ReturnType<Program> {
  if (name === 'json.tool') return call.continueAs(jsonTool, args);
  if (name === 'build') return fills(['dist/'])(call);
  if (name === 'timeit')
    return runPython(call, new Options(args, { valued: ['-n', '-r', '-s'] }).operands.join('\n'), ['-c']);
  if (HARMLESS_MODULE.test(name)) return;
  const path = name.replaceAll('.', '/');
  const { files, disk } = call.trace;
  const isAtHand = (file: string): boolean =>
    files.isFile(call.shell.resolve(file)) || disk.read(call.shell.resolve(file)) !== null;
  const file = [`${path}.py`, `${path}/__main__.py`].find(isAtHand);
  if (!file) return call.run([name, ...args]);
  return runScriptFile(call, file, args, (source) => runPython(call, source, [file, ...args]));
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
  return runSource(call, first, rest, (source) => runPython(call, source, [first ?? '-', ...rest]));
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
  for (const preloaded of options.values('-r', '--require', '--import'))
    if (preloaded.startsWith('.'))
      runScriptFile(call, preloaded, [], (source) => runJavaScript(call, source, [], preloaded));
  for (const report of options.values('--test-reporter-destination'))
    if (!report.startsWith('std')) call.change(report, { kind: 'tooling', creates: true });
  if (options.has('--test')) return runsTests(tool({ when: ['--test-update-snapshots'], rewrites: 'unnamed' }))(call);
  if (options.has('--run')) return call.run(['npm', 'run', ...options.operands]);
  const [first, ...rest] = options.operands;
  const inline = options.value('-e', '--eval');
  if (inline !== undefined) return runJavaScript(call, inline, options.operands);
  if (options.has('-p', '--print') && first !== undefined) return runJavaScript(call, first, rest);
  const installed = first && INSTALLED_SCRIPT.exec(first)?.[1];
  if (installed) return call.run([installed === 'typescript' ? 'tsc' : installed, ...rest]);
  return runSource(call, first, rest, (source) => runJavaScript(call, source, rest, first ?? '-'));
};

/** The program and options that a script's first line names. */
export function interpreterOf(source: string): string[] {
  const [firstLine = ''] = source.split('\n', 1);
  return firstLine.startsWith('#!') ? wordsOf(firstLine.slice(2)) : ['sh'];
}

/** A program of the project that is run by its path. */
export function scriptAt(path: string): Program {
  return (call) => {
    const written = call.content(path);
    const source = written === UNKNOWN ? call.trace.disk.read(call.shell.resolve(path))?.text : written;
    if (source === undefined) return judgeProgramByName(call, path, call.args);
    return call.run([...interpreterOf(source), path, ...call.args]);
  };
}

export const interpreters: Programs = {
  ...each(['bash', 'sh', 'zsh', 'dash', 'ksh', 'ash'], shell),
  ...each(['python', 'pypy', 'py'], python),
  ...each(['node', 'nodejs', 'tsx', 'ts-node', 'vite-node', 'jiti'], node),
  deno: subcommands({
    fmt: tool({ rewrites: 'operands', unless: ['--check'] }),
    lint: tool({ rewrites: 'operands', when: ['--fix'] }),
    eval: (call) => call.continueAs(node, ['-e', ...call.args]),
    ...each(['test', 'check', 'info', 'doc'], harmless),
    ...each(['add', 'remove', 'install', 'init'], generator),
  }),
  php: (call) => {
    const [first = '', ...rest] = call.args;
    if (['-l', '-v', '-m', '-i'].includes(first)) return;
    if (first === 'artisan' || first.includes('vendor/bin/')) return call.run([posix.basename(first), ...rest]);
    return first.startsWith('-') ? call.opaque() : judgeProgramByName(call, first, rest);
  },
};
