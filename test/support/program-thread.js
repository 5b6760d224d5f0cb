// The thread of in-process.js: runs the program for each list of arguments, and answers with what it printed.
import { workerData } from 'node:worker_threads';

const { port, finished } = workerData;

function capture(stream) {
  const chunks = [];
  stream.write = (chunk, ...rest) => {
    chunks.push(Buffer.from(chunk));
    rest.find((argument) => typeof argument === 'function')?.();
    return true;
  };
  return () => Buffer.concat(chunks).toString();
}

async function runProgram(args) {
  const { run } = await import('../../dist/run.js');
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  process.exitCode = 0;
  await run(args);
  return { status: process.exitCode, stdout: stdout(), stderr: stderr() };
}

port.on('message', async (args) => {
  port.postMessage(await runProgram(args).catch((error) => ({ status: null, stdout: '', stderr: error.stack })));
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
});
