import { type Database, hasWal } from './connect.js';

const COMMIT_EVERY_MS = 2000;

/** A larger cache, statement journals in memory, and a log that is folded in less often. */
export function prepareForBulk(db: Database): void {
  db.exec('PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 16384');
}

/** Runs `work` in a series of transactions. It calls `pause` wherever the database is consistent. */
export async function inTransactions(db: Database, work: (pause: () => void) => Promise<void> | void): Promise<void> {
  let began = performance.now();
  // With a rollback journal, a full cache that spilled into the file would shut readers out until the commit. The
  // workers are readers, and the commit waits for them.
  if (!hasWal(db)) db.pragma('cache_spill = OFF');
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
    db.pragma('cache_spill = ON');
  }
}
