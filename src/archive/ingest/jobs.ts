// The work that can be done away from the writer. It is the same code in a worker thread and on the main one.

import type { PriceList } from '../../prices/index.js';
import type { Source } from '../../sources/files/find.js';
import type { Batch, Bookmark } from '../../sources/files/read.js';
import { openReader } from '../open.js';
import { type PackedDerived, type PackedFacts, packDerived, packFacts } from '../tables.js';

export interface Reading {
  source: Source;
  bookmark: Bookmark | null;
}

export type PackedBatch = Omit<Batch, 'sessions'> & { sessions: [sessionId: string, facts: PackedFacts | null][] };

export interface Jobs {
  read: { input: Reading[]; output: PackedBatch[] };
  derive: { input: { database: string; prices: PriceList; families: number[][] }; output: PackedDerived[] };
}

/** The last output is returned, not yielded, so that a worker can start its next job while that is being stored. */
export type Runner<Name extends keyof Jobs> = (
  input: Jobs[Name]['input'],
) => AsyncIterator<Jobs[Name]['output'], Jobs[Name]['output']>;

/** Small files travel together, since each message between threads has a fixed cost. */
export const BYTES_A_MESSAGE = 2 * 1024 * 1024;
const CALLS_A_MESSAGE = 500;

export const RUNNERS: { [Name in keyof Jobs]: Runner<Name> } = {
  async *read(readings) {
    const { readSource } = await import('../../sources/files/read.js');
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
    const [{ deriveFamily }, { factReader }] = await Promise.all([
      import('../../analysis/derive/derive.js'),
      import('../read-facts.js'),
    ]);
    const db = openReader(database);
    const derived: PackedDerived[] = [];
    try {
      // Several jobs are open at once, and each reads a page once, so the default 16 MB would be wasted on every one.
      db.pragma('cache_size = -1024');
      const read = factReader(db);
      let calls = 0;
      for (const family of families) {
        if (calls > CALLS_A_MESSAGE) {
          yield derived.splice(0);
          calls = 0;
        }
        for (const session of deriveFamily(family.map(read), prices)) {
          derived.push(packDerived(session));
          calls += session.calls.length;
        }
      }
    } finally {
      db.close();
    }
    return derived;
  },
};
