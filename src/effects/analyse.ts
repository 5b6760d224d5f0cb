// The entry to the shell analysis: command text in, effects out. Nothing is run and no file is opened.

import { interpreter } from './bash/interpret.js';
import { parseShell } from './bash/parse.js';
import { Refusal } from './budget.js';
import { Clues } from './clues.js';
import type { Effects, Setting } from './effects.js';
import { runPowerShell } from './powershell/host.js';
import { Shell } from './state.js';
import { Trace } from './trace.js';

export { remember } from './memory.js';

export const MAX_COMMAND_LENGTH = 1 << 20;

/** What a Bash command changes and reads. Never throws: what cannot be followed is an `opaque` change. */
export function analyse(command: string, setting: Setting): Effects {
  return follow(command, setting, (shell) => {
    const script = parseShell(shell.trace, command.replaceAll('\r\n', '\n'));
    shell.trace.effects.isLone = script.commands.length === 1 && script.commands[0]?.command.type === 'Command';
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
  return clues ? followOnce(command, new Trace(setting, clues), run) : effects;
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
  const undone = trace.undoneChanges();
  if (undone.size === 0) return;
  trace.printout.leaveOut(undone);
  effects.changes = effects.changes.filter((change) => !undone.has(change));
}

function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return error.bound;
  return error instanceof RangeError && error.message.includes('call stack') ? 'too-deep' : 'internal-error';
}
