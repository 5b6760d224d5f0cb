#!/usr/bin/env node
import { Failure } from '../failure.js';
import { reportError, run } from './run.js';

// Node would tell the user which old functions the bundled libraries call.
process.noDeprecation = true;

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportError(new Failure(`Cannot write to stdout: ${error.message}`));
});
process.stderr.on('error', () => {});

run(process.argv.slice(2));
