// Runs one program. Every shell language comes through here, so that all of them share the entries of `programs/`.
import { Call, type Program } from './call.js';
import { findProgram } from './programs/index.js';
import { type Shell, type Status, streamOf } from './state.js';
import { isKnown, UNKNOWN } from './text.js';

/** Runs the program that the first word names, with the others as its arguments. */
export function runProgram(shell: Shell, [word, ...args]: string[]): Status {
  if (word === undefined) return 'yes';
  shell.trace.budget.spend(args.length * 10);
  const { clues } = shell.trace;
  if (clues.wasNotFound(word) || clues.couldNotOpen('shell', word))
    return runAs(shell, word, (call) => call.fail(), { isQuick: true });
  const { name, program, isQuick } = findProgram(shell, word, args);
  return runAs(shell, name, program, { args, isQuick });
}

interface Run {
  args?: string[];
  /** It ends at once, so a command that was stopped got past it. */
  isQuick?: boolean;
}

/** Runs `program` under `name`, and notes whether it can be why the command failed or never ended. */
export function runAs(shell: Shell, name: string, program: Program, { args = [], isQuick = false }: Run = {}): Status {
  const { trace } = shell;
  const call = new Call(shell, isKnown(name) ? name : 'unknown-program', args);
  const start = trace.effects.changes.length;
  const status = program(call) ?? 'maybe';
  if (!call.printed) shell.write(streamOf(UNKNOWN));
  if (call.hasFailed) {
    trace.suspects.add();
    return 'no';
  }
  if (call.delegated) return status;
  if (status === 'maybe' || status === 'no') trace.suspects.add(trace.effects.changes.slice(start));
  if (!isQuick) trace.reach.mayWait();
  return status;
}
