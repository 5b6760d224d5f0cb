// Runs jobs in worker threads, or on this one when there is too little work to pay for starting them.
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { type IngestJobs, RUNNERS, type Runner } from './jobs.js';
import type { Reply, WorkerRequest } from './worker.js';

// The one writer cannot keep up with more, and each costs memory.
const MAX_WORKERS = 3;
/** Shared among the workers. More means fewer collections. */
const YOUNG_GENERATIONS_MB = 72;
/** Jobs in hand for each worker, so that it has work while the writer waits for the disk. */
const LANES = 3;

// Every thread compiles the same code, and in a run of seconds the optimiser's best effort never pays for itself.
// Nor do the collector's helper threads, with every core busy. Flags differ by version, so only tried ones get them.
const LESS_EFFORT = ['--no-turbo-inlining', '--no-turbo-escape', '--no-turbo-loop-peeling', '--no-parallel-scavenge'];
// Left alone, each heap grows to four times what it holds before it is collected.
const TUNING = [...LESS_EFFORT, '--heap-growing-percent=100'];
const V8_FLAGS: Record<number, string[]> = {
  20: [...TUNING, '--interrupt-budget=500000'],
  22: TUNING,
  24: TUNING,
};

export class Pool {
  private workers: Thread[] = [];

  get hasWorkers(): boolean {
    return this.workers.length > 0;
  }

  startWorkers(): void {
    if (this.hasWorkers) return;
    for (const flag of V8_FLAGS[Number.parseInt(process.versions.node, 10)] ?? []) setFlagsFromString(flag);
    const count = Math.min(availableParallelism(), MAX_WORKERS);
    this.workers = Array.from({ length: count }, () => new Thread(YOUNG_GENERATIONS_MB / count));
  }

  /** Outputs of one input reach `consume` in order. A job runs at most one output ahead, which bounds memory. */
  async run<Name extends keyof IngestJobs>(
    name: Name,
    inputs: IterableIterator<IngestJobs[Name]['input']>,
    consume: (output: IngestJobs[Name]['output']) => void,
  ): Promise<void> {
    if (!this.hasWorkers) {
      for (const input of inputs) {
        const job = (RUNNERS[name] as Runner<Name>)(input);
        for (let done: boolean | undefined; !done; ) {
          const reply = await job.next();
          consume(reply.value);
          done = reply.done;
        }
      }
      return;
    }
    let failed = false;
    const serve = async (worker: Thread, lane: number) => {
      const start = () => {
        const { done, value } = inputs.next();
        return done ? null : worker.ask({ lane, start: { name, input: value } });
      };
      for (let pending = start(); pending; ) {
        const reply = await pending;
        // After a failure the transaction is gone, so nothing more may be written.
        if (failed) return;
        if ('error' in reply) throw Object.assign(new Error(), reply.error);
        pending = reply.done ? start() : worker.ask({ lane });
        consume(reply.value as IngestJobs[Name]['output']);
      }
    };
    const fail = (error: unknown) => {
      failed = true;
      throw error;
    };
    const lanes = Array.from({ length: LANES }, (_, lane) =>
      this.workers.map((worker) => serve(worker, lane).catch(fail)),
    );
    await Promise.all(lanes.flat());
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.stop()));
  }
}

class Thread {
  private readonly worker: Worker;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor(maxYoungGenerationSizeMb: number) {
    this.worker = new Worker(new URL('worker.js', import.meta.url), { resourceLimits: { maxYoungGenerationSizeMb } });
    this.worker.on('message', (reply: Reply) => this.waiting.shift()?.(reply));
    this.worker.on('error', ({ message }: Error) => {
      for (const resolve of this.waiting.splice(0)) resolve({ error: { message } });
    });
  }

  ask(request: WorkerRequest): Promise<Reply> {
    this.worker.postMessage(request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
