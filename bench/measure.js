// What the benchmarks share: a scratch home, timed runs, and medians.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'd3-array';

export const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
export const MACHINE = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`;

const scratch = mkdtempSync(join(tmpdir(), 'ccsleuth-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const newFolder = () => mkdtempSync(join(scratch, 'd'));
const home = newFolder();

/** Gives the seconds until the program ended and until it first printed, and what it printed. */
export async function timed(program, args, env = {}, { stopsAtAnswer = false } = {}) {
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const child = spawn(program, args, {
    env: { PATH: process.env.PATH, HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const run = { stdout: '', stderr: '' };
  child.stdout.on('data', (data) => {
    run.firstAnswer ??= elapsed();
    run.stdout += data;
    if (stopsAtAnswer) child.kill('SIGKILL');
  });
  child.stderr.on('data', (data) => {
    run.stderr += data;
  });
  const [status] = await once(child, 'close');
  if (status !== 0 && !child.killed) throw new Error(`${program} ${args.join(' ')} failed: ${run.stderr}`);
  return { ...run, seconds: elapsed() };
}

export class Samples {
  #byName = new Map();

  add(name, value) {
    this.#byName.set(name, [...(this.#byName.get(name) ?? []), value]);
  }

  /** Undefined if nothing was measured under the name. */
  median(name) {
    return median(this.#byName.get(name) ?? []);
  }

  get names() {
    return [...this.#byName.keys()];
  }
}
