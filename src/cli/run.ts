// One run of the program, from its arguments to its exit code.
import { CommanderError } from 'commander';
import { Failure, UsageError } from '../failure.js';
import { EXIT } from '../invocation/context.js';
import { warn } from '../invocation/stderr.js';
import { buildProgram } from './program.js';

/** Sets `process.exitCode` instead of exiting, so that all of the output is written first. */
export async function run(args: string[]): Promise<void> {
  try {
    await buildProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    reportError(error);
  }
}

export function reportError(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has already printed its message.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    return;
  }
  if (error instanceof Failure) warn(error.message);
  else if (process.env.CCSLEUTH_DEBUG) console.error(error);
  else warn(`ccsleuth failed unexpectedly: ${String(error)}\nSet CCSLEUTH_DEBUG=1 to see where.`);
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
