// Keeps two machines from using one file at once, without the file system's locks. Many network drives pass those to
// no other machine, and say nothing of it.
//
// A run puts a claim, a small file, beside the file, and then looks for other claims. If it finds none it goes ahead;
// otherwise it withdraws and tries again. Of two runs, at least the later one sees the other. A claim is written again
// every few seconds, so that one left by a machine that crashed can be told by its age.
import { createHash, randomBytes } from 'node:crypto';
import {
  closeSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { attempt } from '../../attempt.js';

const RENEW_EVERY_MS = 5000;
const ABANDONED_AFTER_MS = 60_000;
const LONGEST_PAUSE_MS = 400;
const TELL_AFTER_MS = 1000;

/** It runs in a thread of its own, because one call to SQLite can keep the main thread busy for minutes. */
const RENEWER = `
  const { writeFile } = require('node:fs');
  const { workerData } = require('node:worker_threads');
  setInterval(() => writeFile(workerData, '.', { flag: 'r+' }, () => {}), ${RENEW_EVERY_MS});`;

/** `machine` is for runs that SQLite's locks already keep apart, as they do within one machine. */
type Owner = 'machine' | 'run';

/** Waits until nobody else has a claim to `path`. Returns the function that gives it up. */
export async function claim(path: string, owner: Owner, onWait: () => void): Promise<() => void> {
  const folder = dirname(path);
  const prefix = `.${basename(path)}-claim.`;
  const machine = machineKey(folder);
  const own = join(folder, `${prefix}${machine}.${process.pid}.${randomBytes(4).toString('hex')}`);
  const withdraw = () => rmSync(own, { force: true });

  /** Removes the claims that were abandoned, on the way. */
  function isContested(): boolean {
    // The drive's own clock, since those of two machines may differ.
    const now = writtenAt(own);
    for (const name of readdirSync(folder)) {
      const other = join(folder, name);
      if (!name.startsWith(prefix) || other === own) continue;
      const [itsMachine, itsProcess] = name.slice(prefix.length).split('.');
      const isFromHere = itsMachine === machine;
      const hasEnded = isFromHere && !isRunning(Number(itsProcess));
      if (hasEnded || Math.abs(now - writtenAt(other)) > ABANDONED_AFTER_MS) rmSync(other, { force: true });
      else if (!isFromHere || owner === 'run') return true;
    }
    return false;
  }

  const telling = setTimeout(onWait, TELL_AFTER_MS);
  try {
    for (;;) {
      writeFileSync(own, '.', { flag: 'wx', flush: true });
      if (!isContested()) break;
      withdraw();
      // At random, or two runs would keep meeting.
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  } catch (error) {
    attempt(withdraw);
    throw error;
  } finally {
    clearTimeout(telling);
  }
  const renewer = new Worker(RENEWER, { eval: true, workerData: own, execArgv: [] });
  renewer.unref();
  return () => {
    void renewer.terminate();
    // If the drive is gone, the claim expires by itself.
    attempt(withdraw);
  };
}

/** The same for runs that see each other's locks and process ids. Clones and containers often share a host name. */
function machineKey(folder: string): string {
  const boot = attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  const container = attempt(() => readlinkSync('/proc/self/ns/pid'));
  const mount = statSync(folder).dev;
  return createHash('sha256').update([hostname(), boot, container, mount].join()).digest('hex').slice(0, 12);
}

/** 0 if it is gone. Opening the file makes NFS ask the server, where `stat` may answer from a cache. */
function writtenAt(path: string): number {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return fstatSync(file).mtimeMs;
  } catch (error) {
    if (['ENOENT', 'ESTALE'].includes((error as NodeJS.ErrnoException).code ?? '')) return 0;
    // Another user's claim may not be readable.
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
