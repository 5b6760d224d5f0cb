// Commands that act on the shell itself.

import { testStatus } from '../bash/conditions.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { parseShell } from '../shell/parse.js';
import type { ExitStatus, Shell } from '../shell/state.js';
import { each } from '../shell/tables.js';
import { isKnown, linesOf, UNKNOWN, wordsOf } from '../trace/text.js';

/** Files that are sourced to set up an environment. */
const SET_UP_FILE =
  /(?:^|\/)(?:activate[^/]*|\.?env(?:rc|\.[^/]+)?|\.\w+rc|\.\w*profile|\.zshenv|(?:nvm|conda|asdf|sdkman-init)\.sh)$/;

/** A builtin that prints nothing. */
function silent(work: Program): Program {
  return (call) => {
    call.print('');
    return work(call) ?? 'likely';
  };
}

function halting(halt: Shell['halt']): Program {
  return silent(({ shell, args }) => {
    shell.halt = halt;
    return args[0] === undefined || args[0] === '0' ? 'likely' : 'maybe';
  });
}

function enter(call: Call, word: string): ReturnType<Program> {
  if (call.trace.clues.cdFailed(word)) return call.fail();
  const { shell } = call;
  const previous = shell.cwd;
  shell.cwd = shell.resolve(word === '-' ? (shell.lookUp('OLDPWD')?.[0] ?? UNKNOWN) : word);
  shell.set('OLDPWD', previous);
  shell.trace.files.addFolder(shell.cwd);
}

function set({ shell, args }: Call): void {
  const isOption = (word: string, at: number): boolean => /^[-+]\w/.test(word) || /^[-+]\w*o$/.test(args[at - 1] ?? '');
  const end = args.findIndex((word, at) => !isOption(word, at));
  for (const [at, word] of args.slice(0, end < 0 ? undefined : end).entries()) {
    if (/^[-+]\w*e/.test(word)) shell.exitsOnError = word.startsWith('-');
    if (word === 'errexit') shell.exitsOnError = args[at - 1]?.startsWith('-') ?? false;
  }
  if (end >= 0) shell.positional = [...shell.positional.slice(0, 1), ...args.slice(args[end] === '--' ? end + 1 : end)];
}

/** Takes one line off stdin, so that `while read` goes through known lines one by one. */
function read(call: Call): ExitStatus {
  const { shell } = call;
  const options = call.options({ valued: ['-a', '-d', '-i', '-n', '-N', '-p', '-t', '-u'] });
  const stream = options.has('-u', '-t') ? { text: UNKNOWN } : call.input();
  const end = stream.text.indexOf(options.value('-d') === '' ? '\0' : (options.value('-d') ?? '\n'));
  const isUnknown = (end < 0 && stream.text.includes(UNKNOWN)) || options.has('-n', '-N');
  const line = isUnknown ? UNKNOWN : stream.text.slice(0, end < 0 ? undefined : end);
  if (!isUnknown) stream.text = end < 0 ? '' : stream.text.slice(end + 1);

  const separator = shell.assigned('IFS') ?? ' ';
  const fields = separator === '' ? [line] : /\s/.test(separator) ? wordsOf(line) : line.split(separator);
  const names = options.operands.length > 0 ? options.operands : ['REPLY'];
  names.forEach((name, at) => {
    const value = fields.slice(at, at === names.length - 1 ? undefined : at + 1).join(separator.charAt(0));
    shell.set(name, value || (isKnown(line) ? '' : UNKNOWN));
  });
  for (const name of options.values('-a')) shell.setList(name, fields);
  if (isUnknown) return 'maybe';
  return end < 0 ? 'no' : isKnown(line) ? 'yes' : 'likely';
}

function source(call: Call): ReturnType<Program> {
  const [file = UNKNOWN, ...args] = call.args;
  const written = call.content(file);
  if (written === UNKNOWN && SET_UP_FILE.test(file)) return 'likely';
  // Its functions are called later, so text from the disk will do only where all that follows is from there too.
  const onDisk = call.trace.reach.isFromDisk ? call.trace.disk.read(call.shell.resolve(file)) : null;
  const text = written === UNKNOWN && onDisk?.isUnchanged ? onDisk.text : written;
  if (text === UNKNOWN) return call.opaque();
  const { shell } = call;
  const { positional } = shell;
  if (args.length > 0) shell.positional = [file, ...args];
  const status = call.runScript(text, shell);
  shell.positional = positional;
  if (shell.halt === 'return') shell.halt = null;
  return status;
}

export const builtins: Programs = {
  ...each(
    [':', 'true'],
    silent(() => 'yes'),
  ),
  false: silent(() => 'no'),
  test: silent(({ args }) => testStatus(args)),
  '[': silent(({ args }) => testStatus(args.slice(0, -1))),
  exit: halting('exit'),
  return: halting('return'),
  break: halting('break'),
  continue: halting('continue'),
  cd: silent((call) => enter(call, call.options().operands[0] ?? call.shell.lookUp('HOME')?.[0] ?? UNKNOWN)),
  pushd: (call) => {
    const { shell, args } = call;
    shell.folderStack = [shell.cwd, ...shell.folderStack];
    enter(call, args.at(-1) ?? '-');
    return 'likely';
  },
  popd: (call) => {
    const { shell } = call;
    enter(call, shell.folderStack[0] ?? '.');
    shell.folderStack = shell.folderStack.slice(1);
    return 'likely';
  },
  set: silent(set),
  shift: silent(({ shell, args }) => {
    shell.positional = shell.positional.toSpliced(1, Number(args[0] ?? 1));
  }),
  unset: silent((call) => {
    const options = call.options();
    for (const name of options.operands) {
      if (options.has('-f')) call.shell.functions.delete(name);
      else call.shell.setList(name, []);
    }
  }),
  trap: silent(({ shell, trace, args: [action = '-', ...signals] }) => {
    // Any later program may fail.
    if (signals.includes('ERR') && action !== '-')
      trace.reach.doubting(true, () =>
        shell.capture((child) => shell.interpreter.script(child, parseShell(trace, action))),
      );
    if (signals.includes('EXIT') || signals.includes('0')) shell.exitTrap = action === '-' ? null : action;
  }),
  read: silent(read),
  ...each(
    ['mapfile', 'readarray'],
    silent((call) => {
      const [name = 'MAPFILE'] = call.options({ valued: ['-d', '-n', '-O', '-s', '-u'] }).operands;
      call.shell.setList(name, linesOf(call.content()));
    }),
  ),
  ...each(['let', 'getopts'], ({ shell, args }) => {
    for (const word of args) shell.set(/\w*/.exec(word)?.[0] ?? '', UNKNOWN);
  }),
  ...each(
    ['shopt', 'setopt', 'unsetopt', 'alias', 'unalias', 'hash', 'ulimit', 'umask', 'disown', 'export'],
    silent(() => 'likely'),
  ),
  eval: (call) => call.runScript(call.args.join(' '), call.shell),
  ...each(['source', '.'], source),
};
