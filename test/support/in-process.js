// Runs the built program in a thread of the test's process, and waits for it, so that tests need no `await`.
import { MessageChannel, receiveMessageOnPort, SHARE_ENV, Worker } from 'node:worker_threads';

const LONGEST_RUN_MS = 110_000;
let thread;

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const finished = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL('program-thread.js', import.meta.url), {
    workerData: { port: port2, finished },
    transferList: [port2],
    env: SHARE_ENV,
    execArgv: [],
    // The main thread's stack, so that deeply nested input meets the same limit.
    resourceLimits: { stackSizeMb: 1 },
  });
  worker.unref();
  return { worker, port: port1, finished };
}

function setEnvironment(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** The thread shares this process's environment and folder, so both are swapped for the length of the run. */
export function runInThread(args, { env, cwd }) {
  const before = { env: { ...process.env }, cwd: process.cwd() };
  setEnvironment(env);
  process.chdir(cwd);
  try {
    thread ??= startThread();
    Atomics.store(thread.finished, 0, 0);
    thread.port.postMessage(args);
    if (Atomics.wait(thread.finished, 0, 0, LONGEST_RUN_MS) === 'timed-out') {
      thread.worker.terminate();
      thread = undefined;
      throw new Error(`ccsleuth ${args.join(' ')} did not end`);
    }
    return receiveMessageOnPort(thread.port).message;
  } finally {
    setEnvironment(before.env);
    process.chdir(before.cwd);
  }
}
