// Runs the entry of one program or cmdlet, and keeps the record of that run.

import { isKnown, UNKNOWN } from '../trace/text.js';
import { Call, type Program } from './call.js';
import { type ExitStatus, type Shell, streamOf } from './state.js';

interface Run {
  args?: string[];
  /** It ends at once, so a command that was stopped got past it. */
  isQuick?: boolean;
}

/** Runs `program` under `name`, and notes whether it can be why the command failed or never ended. */
export function runAs(
  shell: Shell,
  name: string,
  program: Program,
  { args = [], isQuick = false }: Run = {},
): ExitStatus {
  const { trace } = shell;
  const call = new Call(shell, isKnown(name) ? name : 'unknown-program', args);
  const start = trace.effects.changes.length;
  const assumed = trace.effects.assumptions.length;
  const run = trace.beginProgram(call.name, args, shell.cwd);
  call.record = run;
  const status = program(call) ?? 'maybe';
  trace.hasComplained = trace.clues.complained(name) || (call.delegated && trace.hasComplained);
  run.onlyLooks = trace.effects.changes.length === start && trace.effects.assumptions.length === assumed;
  if (!call.printed) shell.write(streamOf(UNKNOWN));
  if (call.hasFailed) {
    trace.suspects.add();
    trace.suspects.forgetChecks();
    return 'no';
  }
  if (call.delegated) return status;
  if (status === 'maybe' || status === 'no') trace.suspects.add(trace.effects.changes.slice(start));
  if (isQuick) return status;
  trace.slowRuns++;
  trace.reach.mayWait();
  return status;
}
