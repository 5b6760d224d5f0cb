import type { Database } from './connect.js';

const COMMIT_EVERY_MS = 2000;

/** Runs `work` in a series of transactions. It calls `pause` wherever the database is consistent. */
export async function inTransactions(db: Database, work: (pause: () => void) => Promise<void> | void): Promise<void> {
  let began = performance.now();
  db.exec('BEGIN IMMEDIATE');
  try {
    await work(() => {
      if (performance.now() - began < COMMIT_EVERY_MS) return;
      db.exec('COMMIT; BEGIN IMMEDIATE');
      began = performance.now();
    });
    db.exec('COMMIT');
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}
