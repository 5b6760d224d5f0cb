// A worker thread. It answers each request, in order, with the next output of that lane's job.
import { parentPort } from 'node:worker_threads';
import type { IngestJobs } from './jobs.js';

/** With `start`, the lane takes up a new job. */
export interface WorkerRequest {
  lane: number;
  start?: { name: keyof IngestJobs; input: unknown };
}
export type Reply = IteratorResult<unknown> | { error: { message: string; code?: string } };

// The build puts what this file imports at its start among the code that every run loads.
const runners = import('./jobs.js').then(({ RUNNERS }) => RUNNERS);
// The jobs would load these when first run, but a new worker has time to spare.
void import('../../sources/transcripts/read.js');
void import('./derive-job.js');

const jobs: AsyncIterator<unknown>[] = [];
let answered = Promise.resolve();

async function answer({ lane, start }: WorkerRequest): Promise<void> {
  try {
    if (start) jobs[lane] = (await runners)[start.name](start.input as never);
    parentPort?.postMessage(await jobs[lane]?.next());
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    parentPort?.postMessage({ error: { message, code } });
  }
}

parentPort?.on('message', (request: WorkerRequest) => {
  answered = answered.then(() => answer(request));
});
