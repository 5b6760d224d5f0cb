// A worker thread. It answers each request with the next output of its job.
import { parentPort } from 'node:worker_threads';
import { type Jobs, RUNNERS } from './jobs.js';

export type Request = { name: keyof Jobs; input: unknown } | 'next';
export type Reply = IteratorResult<unknown> | { error: { message: string; code?: string } };

let job: AsyncIterator<unknown>;

parentPort?.on('message', async (request: Request) => {
  try {
    if (request !== 'next') job = RUNNERS[request.name](request.input as never);
    parentPort?.postMessage(await job.next());
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    parentPort?.postMessage({ error: { message, code } });
  }
});
