// What the commands of each long session did, as `KeptEffects` saves it. No report reads it.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Database } from '../database/connect.js';
import type { Subject } from './subject.js';

interface KeptEffectsRows {
  keptEffects: { deflated: Buffer }[];
}

export const keptEffects: Subject<KeptEffectsRows> = {
  tables: { keptEffects: { columns: { deflated: 'BLOB NOT NULL' } } },
  views: {},
};

export const keptEffectsRows = (saved: string): KeptEffectsRows => ({
  keptEffects: [{ deflated: deflateRawSync(saved, { level: 1 }) }],
});

/** Returns a function that gives what was saved for a session, or ''. */
export function keptEffectsReader(db: Database): (session: number) => string {
  const select = db.prepare('SELECT deflated FROM derived_kept_effects WHERE session = ?').pluck();
  return (session) => {
    const deflated = select.get(session) as Buffer | undefined;
    return deflated ? inflateRawSync(deflated).toString() : '';
  };
}
