// The entry to the shell analysis: command text in, effects out. Nothing is run and no file is opened.

import { settleActs } from './acts/note.js';
import { runNode, runScript } from './bash/interpret.js';
import { runPowerShell } from './powershell/host.js';
import { runProgram } from './run-program.js';
import { parseShell } from './shell/parse.js';
import { type Interpreter, Shell } from './shell/state.js';
import { Refusal } from './trace/budget.js';
import { Clues } from './trace/clues.js';
import type { Effects, Setting } from './trace/effects.js';
import { Trace } from './trace/trace.js';

export { remember } from './trace/memory.js';

export const MAX_COMMAND_LENGTH = 1 << 20;

const interpreter: Interpreter = { script: runScript, node: runNode, program: runProgram };

const HOME_FOLDER = /(?:^|[\s"'=])~\/|\$\{?HOME\b|expanduser|homedir\(|Path\.home\(/;

/** What a Bash command changes and reads. Never throws: what cannot be followed is an `opaque` change. */
export function analyse(command: string, setting: Setting): Effects {
  return follow(command, setting, (shell) => {
    const script = parseShell(shell.trace, command.replaceAll('\r\n', '\n'));
    shell.trace.effects.isLone = script.commands.length === 1 && script.commands[0]?.command.type === 'Command';
    const last = script.commands.at(-1);
    const isChain = last?.command.type === 'AndOr' && !last.background && !last.command.operators.includes('||');
    if (isChain && setting.ending === 'ok') shell.trace.succeeded = last.command;
    interpreter.script(shell, script);
  });
}

/** The same for a command of the PowerShell tool. */
export function analysePowerShell(command: string, setting: Setting): Effects {
  return follow(command, setting, (shell) => runPowerShell(shell, command));
}

/** What is the same for every shell language: the start, the limits, and what the ending says. */
function follow(command: string, setting: Setting, run: (shell: Shell) => void): Effects {
  const first = new Trace(setting, new Clues(setting.clues));
  const effects = followOnce(command, first, run);
  const clues = first.clues.forSecondWalk();
  const final = clues ? followOnce(command, new Trace(setting, clues), run) : effects;
  final.mentionsHome = final.changes.some(({ path }) => path === null) && HOME_FOLDER.test(command);
  return final;
}

function followOnce(command: string, trace: Trace, run: (shell: Shell) => void): Effects {
  const { setting } = trace;
  try {
    if (command.length > MAX_COMMAND_LENGTH) throw new Refusal('too-long');
    run(Shell.first(trace, interpreter));
    finish(trace);
  } catch (error) {
    // The first trace may have no budget left to record this.
    const rest = new Trace(setting);
    rest.opaque(setting.cwd, reasonFor(error));
    trace.effects.changes.push(...rest.effects.changes);
    trace.effects.printed = [{ unknown: true }];
  }
  return trace.effects;
}

function finish(trace: Trace): void {
  const { effects, setting } = trace;
  if (setting.ending === 'failed') trace.suspects.doubtWhatFailed();
  if (setting.ending !== 'ok') trace.printout.doubtStatement();
  settleActs(trace);
  const undone = trace.undoneChanges();
  if (undone.size === 0) return;
  trace.printout.leaveOut(undone);
  effects.changes = effects.changes.filter((change) => !undone.has(change));
}

function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return error.bound;
  return error instanceof RangeError && error.message.includes('call stack') ? 'too-deep' : 'internal-error';
}
