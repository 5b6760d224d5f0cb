import { connect, createPrivate } from './connect.js';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/**
 * Lets one run at a time change the database. The lock is a transaction on an empty side file, which the system
 * releases however the process ends.
 */
export async function withLock<T>(path: string, onWait: () => void, work: () => T | Promise<T>): Promise<T> {
  createPrivate(`${path}-lock`);
  const lock = connect(`${path}-lock`, { timeout: FIRST_WAIT_MS });
  const take = () => lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  try {
    try {
      take();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY') throw error;
      onWait();
      lock.pragma(`busy_timeout = ${LONGEST_WAIT_MS}`);
      take();
    }
    return await work();
  } finally {
    lock.close();
  }
}
