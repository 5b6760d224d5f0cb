// Gathers what the analysis needs, so that the analysis itself opens no file.
import { type DerivedRows, deriveFamily } from '../../analysis/derive.js';
import type { PriceList } from '../../prices/index.js';
import type { Database } from '../database/connect.js';
import { keptEffectsRows } from '../derived/kept-effects.js';
import { memberReader } from '../members.js';

/** Returns a function that derives the sessions of one family, given their keys. */
export function familyDeriver(db: Database, prices: PriceList) {
  const membersOf = memberReader(db);
  return (keys: number[]) => {
    const members = membersOf(keys);
    const derived = deriveFamily(members, prices);
    return members.map(({ facts, disk, cache }, index) => ({
      key: facts.key,
      rows: { ...derived[index], ...(cache && keptEffectsRows(cache.save())) } as DerivedRows,
      lookups: disk.added,
    }));
  };
}
