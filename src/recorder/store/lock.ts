// One process at a time changes a project's part of the store. A lock whose owner has died is taken over.
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { Failure } from '../../failure.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { makeFolder, modifiedAt, readJson } from './files.js';

export interface LockHolder {
  pid: number;
  /** The session that it takes a snapshot for, if it does. */
  sessionId?: string;
}

interface Request {
  sessionId?: string;
  /** How long to wait, counted from when the lock was taken. */
  patienceMs: number;
  onAbandoned?(holder: LockHolder): void;
}

const RETRY_MS = 10;
/** Between making the lock and writing to it there is no owner to ask about. */
const UNSIGNED_MS = 1000;
/** After a restart, another process may have the dead owner's id. */
const LONGEST_HOLD_MS = 10 * 60 * 1000;

export function withProjectLock<Result>(project: ProjectPlaces, request: Request, work: () => Result): Result {
  makeFolder(project.folder);
  const askedAt = Date.now();
  while (!tryLock(project.lock, { pid: process.pid, sessionId: request.sessionId })) {
    const holder = readJson<LockHolder>(project.lock);
    const takenAt = modifiedAt(project.lock);
    if (takenAt === 0) continue;
    const age = Date.now() - takenAt;
    // A holder that has just finished is gone too, so the lock must still be the one that was read.
    const isDead = holder ? !isAlive(holder.pid) || age > LONGEST_HOLD_MS : age > UNSIGNED_MS;
    if (isDead && readJson<LockHolder>(project.lock)?.pid === holder?.pid) {
      rmSync(project.lock, { force: true, recursive: true });
      if (holder) request.onAbandoned?.(holder);
    } else if (age > request.patienceMs || Date.now() - askedAt > 3 * request.patienceMs) {
      throw new Failure('another snapshot of the project was still being taken');
    } else {
      sleep(RETRY_MS);
    }
  }
  try {
    return work();
  } finally {
    rmSync(project.lock, { force: true });
  }
}

function tryLock(file: string, holder: LockHolder): boolean {
  let handle: number;
  try {
    handle = openSync(file, 'wx', 0o600);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
  try {
    writeSync(handle, JSON.stringify(holder));
    return true;
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  } finally {
    closeSync(handle);
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
