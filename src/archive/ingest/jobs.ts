// The work that can be done away from the writer. It is the same code in a worker thread and on the main one.

import type { PriceList } from '../../prices/index.js';
import type { Source } from '../../sources/transcripts/find.js';
import type { Batch, Bookmark } from '../../sources/transcripts/read.js';
import { openReader } from '../database/open.js';
import { type PackedRows, packRows } from '../derived/write.js';
import { type PackedFacts, packFacts } from '../facts/pack.js';

export interface Reading {
  source: Source;
  bookmark: Bookmark | null;
}

export type PackedBatch = Omit<Batch, 'sessions'> & { sessions: [sessionId: string, facts: PackedFacts | null][] };

export interface DerivedSession {
  key: number;
  rows: PackedRows;
  /** What the analysis read from the project on the way. */
  lookups: PackedFacts | null;
}

export interface IngestJobs {
  read: { input: Reading[]; output: PackedBatch[] };
  derive: { input: { database: string; prices: PriceList; families: number[][] }; output: DerivedSession[] };
}

/** The last output is returned, not yielded, so that a worker can start its next job while that is being stored. */
export type Runner<Name extends keyof IngestJobs> = (
  input: IngestJobs[Name]['input'],
) => AsyncIterator<IngestJobs[Name]['output'], IngestJobs[Name]['output']>;

/** Small files travel together, since each message between threads has a fixed cost. */
export const BYTES_A_MESSAGE = 2 * 1024 * 1024;
const CALLS_A_MESSAGE = 500;

export const RUNNERS: { [Name in keyof IngestJobs]: Runner<Name> } = {
  async *read(readings) {
    const { readSource } = await import('../../sources/transcripts/read.js');
    const batches: PackedBatch[] = [];
    for (const { source, bookmark } of readings) {
      for await (const batch of readSource(source, bookmark)) {
        batches.push({ ...batch, sessions: [...batch.sessions].map(([id, facts]) => [id, packFacts(facts)]) });
        if (!batch.complete) yield batches.splice(0);
      }
    }
    return batches;
  },

  async *derive({ database, prices, families }) {
    const { familyDeriver } = await import('./derive-job.js');
    const db = openReader(database);
    const derived: DerivedSession[] = [];
    try {
      // Several jobs are open at once, and each reads a page once, so the default 16 MB would be wasted on every one.
      db.pragma('cache_size = -1024');
      const derive = familyDeriver(db, prices);
      let calls = 0;
      for (const family of families) {
        if (calls > CALLS_A_MESSAGE) {
          yield derived.splice(0);
          calls = 0;
        }
        for (const { key, rows, lookups } of derive(family)) {
          derived.push({ key, rows: packRows(rows), lookups: packFacts({ lookups }) });
          calls += rows.calls?.length ?? 0;
        }
      }
    } finally {
      db.close();
    }
    return derived;
  },
};
