// The two ways into PowerShell: a call of Claude Code's PowerShell tool, and `pwsh` or `powershell` as a program.
import { isWindowsPath } from '../../model/paths.js';
import type { Call, Program, Programs } from '../shell/call.js';
import { type Shell, streamOf } from '../shell/state.js';
import { each } from '../shell/tables.js';
import { isKnown, UNKNOWN, unmarked } from '../trace/text.js';
import { runCommand, runFile } from './commands.js';
import type { Given } from './language/parameters.js';
import { withSlashes } from './language/paths.js';
import { Runspace } from './language/runspace.js';
import { parseOrReport, runInThisScope } from './language/scripts.js';

/** The options of `pwsh`: the fewest letters that name each, and its full name. */
const HOST_OPTIONS = [
  ['c', 'command'],
  ['f', 'file'],
  ['e', 'encodedcommand'],
  ['ec', 'encodedcommand'],
  ['wo', 'workingdirectory'],
  ['wd', 'workingdirectory'],
  ['ex', 'executionpolicy'],
  ['ep', 'executionpolicy'],
  ['w', 'windowstyle'],
  ['o', 'outputformat'],
  ['in', 'inputformat'],
  ['nop', 'noprofile'],
  ['nol', 'nologo'],
  ['non', 'noninteractive'],
  ['sta', 'sta'],
] as const;
const IGNORED_WITH_VALUE = new Set(['executionpolicy', 'windowstyle', 'outputformat', 'inputformat']);

export function runPowerShell(shell: Shell, source: string): void {
  inProcess(shell, isWindowsPath(shell.cwd), (ps) => runSource(ps, source));
}

function runSource(ps: Runspace, source: string): void {
  const script = parseOrReport(ps, source);
  if (script) runInThisScope(ps, script, [], null);
}

function inProcess(parent: Shell, isWindows: boolean, work: (ps: Runspace) => void): void {
  const { effects, files, reach } = parent.trace;
  const start = effects.changes.length;
  const shell = Object.assign(parent.fork(), { stdout: streamOf(), folderStack: [] });
  try {
    reach.asProcess(() => work(new Runspace(shell, runCommand, isWindows)));
  } finally {
    // Encodings, line ends and the quotes that reach a program depend on PowerShell's version, which is not known.
    // So the text is good enough to follow a script that was just written, but never to get a file back.
    for (const change of effects.changes.slice(start)) {
      delete change.text;
      delete change.inPlace;
      delete files.lastChangeTo(change.path ?? '')?.text;
    }
  }
  parent.write(streamOf(UNKNOWN));
}

function optionIn(word: string): string | undefined {
  const given = word.replace(/^--?/, '').toLowerCase();
  return HOST_OPTIONS.find(
    ([least, name]) => given === least || (given.startsWith(least) && name.startsWith(given)),
  )?.[1];
}

const asArgument = (word: string): Given => (/^-[a-z]\w*$/i.test(word) ? { name: word.slice(1) } : { value: word });

const host: Program = (call) => {
  const words = call.args.map(unmarked);
  let folder = '.';
  // With no option, `powershell` takes a command and `pwsh` a file.
  let mode = call.name === 'pwsh' ? 'file' : 'command';
  while (/^-./.test(words[0] ?? '')) {
    const option = optionIn(words.shift() as string);
    if (option === undefined) return call.opaque();
    if (option === 'workingdirectory') folder = words.shift() ?? folder;
    else if (IGNORED_WITH_VALUE.has(option)) words.shift();
    else if (option === 'file' || option.endsWith('command')) {
      mode = option;
      break;
    }
  }
  const shell = call.shellIn(withSlashes(folder));
  // Under WSL, `powershell.exe` is the one of Windows.
  inProcess(shell, call.name === 'powershell' || isWindowsPath(shell.cwd), (ps) => start(ps, call, mode, words));
  call.printed = true;
  call.delegated = mode !== 'file';
};

function start(ps: Runspace, call: Call, mode: string, words: string[]): void {
  const [first = '-', ...rest] = words;
  if (first === '-') runSource(ps, call.content());
  else if (mode === 'command') runSource(ps, words.join(' '));
  else if (mode === 'file')
    call.continueAs((inner) => runFile(ps, inner, withSlashes(first), rest.map(asArgument)), [], ps.shell.cwd);
  else runSource(ps, isKnown(first) ? Buffer.from(first, 'base64').toString('utf16le') : UNKNOWN);
}

export const powerShells: Programs = each(['pwsh', 'powershell'], host);
