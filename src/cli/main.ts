#!/usr/bin/env node
import { CommanderError } from 'commander';
import { Failure, UsageError } from '../failure.js';
import { EXIT } from './context.js';
import { buildProgram } from './program.js';
import { warn } from './stderr.js';

function exitCodeFor(error: unknown): number {
  // Commander has already printed its message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Failure) warn(error.message);
  else if (process.env.CCSLEUTH_DEBUG) console.error(error);
  else warn(`ccsleuth failed unexpectedly: ${String(error)}\nSet CCSLEUTH_DEBUG=1 to see where.`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failure;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = exitCodeFor(new Failure(`Cannot write to stdout: ${error.message}`));
});
process.stderr.on('error', () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
