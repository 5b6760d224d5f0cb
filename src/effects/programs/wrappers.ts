// Programs that run another program.

import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { quoted, UNKNOWN, unmarked } from '../trace/text.js';
import { harmless, subcommands } from './tools.js';

interface Wrapper {
  valued?: string[];
  /** Options that name the folder to run in. */
  folder?: string[];
  /** Options whose value is shell source to run. */
  script?: string[];
  /** Options with which nothing is run. */
  unless?: string[];
  /** Options that name a file for its own report. */
  report?: string[];
  /** Operands that come before the program, such as the duration of `timeout`. */
  skips?: number;
}

const ASSIGNMENT = /^(\w+)=(.*)$/s;

export function wrapper({
  valued = [],
  folder = [],
  script = [],
  unless = [],
  report = [],
  skips = 0,
}: Wrapper = {}): Program {
  const syntax = { valued: [...valued, ...folder, ...script, ...report], stopsAtOperand: true };
  return (call) => {
    const options = call.options(syntax);
    if (options.has(...unless)) return;
    for (const file of options.values(...report)) call.change(file, { kind: 'tooling', creates: true });
    const shell = call.shellIn(options.value(...folder));
    const source = options.value(...script);
    if (source !== undefined) return call.runScript([source, ...options.operands].join(' '), shell);

    const words = options.operands.slice(skips);
    if (words[0] === '--') words.shift();
    for (let match = ASSIGNMENT.exec(words[0] ?? ''); match; match = ASSIGNMENT.exec(words[0] ?? '')) {
      shell.set(match[1] as string, match[2] as string);
      words.shift();
    }
    return words.length > 0 ? call.run(words, shell) : undefined;
  };
}

/** Runs a program from a package, such as `prettier@3` or `@biomejs/biome`. */
export function packageRunner(valued: string[]): Program {
  return (call) => {
    const options = call.options({ valued: [...valued, '-c', '--call'], stopsAtOperand: true });
    const [name, ...args] = options.operands;
    const source = options.value('-c', '--call');
    if (source !== undefined) return call.runScript(source);
    if (name === undefined) return;
    const program = name.replace(/^@[^/]+\/|(?<=.)(?:@|==).*$/g, '');
    return call.run([program, ...(args[0] === '--' ? args.slice(1) : args)]);
  };
}

/** Runs what follows `--`. */
export const afterSeparator: Program = (call) => {
  const at = call.args.indexOf('--');
  return at < 0 ? call.opaque() : call.run(call.args.slice(at + 1));
};

/** Prints enough of a program's path for it to be known when it is run from there. */
const locate: Program = (call) => call.print(`/opt/${UNKNOWN}/bin/${call.args.at(-1)}\n`);

function inSameShell(call: Call): ReturnType<Program> {
  const options = call.options({ valued: ['-a'], stopsAtOperand: true });
  if (options.has('-v', '-V')) return locate(call);
  const status = call.run(options.operands, call.shell);
  if (call.name === 'exec') call.shell.halt = 'exit';
  return status;
}

const flock: Program = (call) => {
  const [, ...words] = call.options({ valued: ['-w', '-E', '--timeout'], stopsAtOperand: true }).operands;
  return words[0] === '-c' ? call.runScript(words[1] ?? '') : call.run(words);
};

/** Without `--exec`, WSL hands its words to a Linux shell, which reads them again. */
const wsl: Program = (call) => {
  const options = call.options({
    valued: ['-d', '-u', '--distribution', '--user', '--cd', '--shell-type'],
    stopsAtOperand: true,
  });
  if (options.has('-l', '-t', '--list', '--status', '--shutdown', '--terminate', '--update')) return;
  if (options.operands.length === 0) return call.opaque();
  const shell = call.shellIn(options.value('--cd')?.replace(/^~/, `/home/${UNKNOWN}`));
  shell.set('HOME', `/home/${UNKNOWN}`);
  if (options.has('-e', '--exec')) return call.run(options.operands, shell);
  return call.runScript(
    options.operands.map((word) => (/\s/.test(word) ? quoted(word) : unmarked(word))).join(' '),
    shell,
  );
};

/** The work goes on after the command has ended, as it does after `&`. */
const detached =
  (program: Program): Program =>
  (call) =>
    call.trace.detach(() => void program(call));

const setsid: Program = (call) => {
  const forks = call.options({ stopsAtOperand: true }).has('-f', '--fork');
  return (forks ? detached(wrapper()) : wrapper())(call);
};

const tmuxWindow: Program = (call) => {
  const options = call.options({
    valued: ['-s', '-n', '-t', '-c', '-e', '-x', '-y', '-F', '-l'],
    stopsAtOperand: true,
  });
  const [first = '', ...rest] = options.operands;
  const shell = call.shellIn(options.value('-c'));
  return rest.length > 0 ? call.run(options.operands, shell) : call.runScript(first, shell);
};

const screen: Program = (call) => {
  const options = call.options({ valued: ['-S', '-c', '-t', '-p'], stopsAtOperand: true });
  if (['-ls', '-list'].includes(call.args[0] ?? '')) return;
  return options.has('-m') ? detached(() => call.run(options.operands))(call) : call.opaque();
};

export const wrappers: Programs = {
  ...each(['command', 'builtin', 'exec'], inSameShell),
  env: wrapper({ valued: ['-u', '--unset'], folder: ['-C', '--chdir'], script: ['-S', '--split-string'] }),
  ...each(
    ['sudo', 'doas'],
    wrapper({
      valued: ['-u', '-g', '-p', '-h', '-C', '--user', '--group'],
      folder: ['-D', '--chdir'],
      unless: ['-l', '-v'],
    }),
  ),
  timeout: wrapper({ valued: ['-k', '-s', '--kill-after', '--signal'], skips: 1 }),
  time: wrapper({ valued: ['-f', '--format'], report: ['-o', '--output'] }),
  ...each(['nice', 'ionice'], wrapper({ valued: ['-n', '-c', '--adjustment'] })),
  stdbuf: wrapper({ valued: ['-i', '-o', '-e'] }),
  ...each(
    ['nohup', 'caffeinate', 'unbuffer', 'chronic', 'noglob', 'busybox', 'cross-env', 'xvfb-run', 'winpty', 'rtk'],
    wrapper(),
  ),
  ...each(['taskset', 'chrt'], wrapper({ skips: 1 })),
  ...each(['strace', 'ltrace', 'valgrind'], wrapper({ valued: ['-e', '-p', '-s'], report: ['-o'] })),
  ...each(['dotenv', 'env-cmd'], wrapper({ valued: ['-e', '-f', '-v'] })),
  ...each(['c8', 'nyc'], wrapper({ valued: ['-r', '--reporter', '--include', '--exclude'] })),
  hyperfine: (call) => {
    const report = ['--export-json', '--export-markdown', '--export-csv'];
    const options = call.options({ valued: [...report, '-w', '-r', '-n', '-p', '--warmup', '--runs', '--prepare'] });
    for (const command of [...options.values('-p', '--prepare'), ...options.operands]) call.runScript(command);
    for (const file of options.values(...report)) call.change(file, { kind: 'tooling', creates: true });
  },
  watch: (call) =>
    call.runScript(call.options({ valued: ['-n', '--interval'], stopsAtOperand: true }).operands.join(' ')),
  flock,
  setsid,
  screen,
  pm2: subcommands({ start: detached((call) => call.opaque()) }),
  wsl,
  wait: (call) => call.trace.endJobs(),
  which: locate,
  // Any other subcommand may start a command, or type one.
  tmux: subcommands(
    {
      ...each(
        [
          'ls',
          'list-sessions',
          'list-windows',
          'list-panes',
          'capture-pane',
          'has-session',
          'kill-session',
          'kill-server',
        ],
        harmless,
      ),
      ...each(['new', 'new-session', 'new-window', 'split-window'], detached(tmuxWindow)),
    },
    { valued: ['-L', '-S'] },
  ),
  ...each(['npx', 'pnpx', 'bunx'], packageRunner(['-p', '--package', '-w', '--workspace', '--prefix'])),
  uvx: packageRunner(['--from', '--with', '-p', '--python']),
};
