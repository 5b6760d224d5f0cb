// Gathers what the analysis needs, so that the analysis itself opens no file.
import { type DerivedRows, deriveFamily } from '../../analysis/derive/derive.js';
import { projectOf } from '../../analysis/derive/sessions.js';
import { KeptEffects } from '../../analysis/replay/effects-cache.js';
import type { PriceList } from '../../prices/index.js';
import { isFolder } from '../../sources/project/files.js';
import { ProjectLookups } from '../../sources/project/lookups.js';
import type { Database } from '../connect.js';
import { keptEffectsReader, keptEffectsRows } from '../derived/kept-effects.js';
import { factReader } from '../facts/read.js';

/** A session with fewer calls is analysed again in less time than a person notices. */
const CALLS_WORTH_KEEPING = 1000;

/** Returns a function that derives the sessions of one family, given their keys. */
export function familyDeriver(db: Database, prices: PriceList) {
  const readFacts = factReader(db);
  const readKept = keptEffectsReader(db);

  function memberOf(key: number) {
    const facts = readFacts(key);
    const project = projectOf(facts);
    // A session that names no folder is given the root, which every machine has.
    const isOnDisk = project !== '/' && isFolder(project);
    const cache = facts.calls.length >= CALLS_WORTH_KEEPING ? new KeptEffects(readKept(key)) : undefined;
    cache?.dependOn(isOnDisk);
    return { facts, disk: new ProjectLookups(facts.lookups, isOnDisk), cache };
  }

  return (keys: number[]) => {
    const members = keys.map(memberOf);
    const derived = deriveFamily(members, prices);
    return members.map(({ facts, disk, cache }, index) => ({
      key: facts.key,
      rows: { ...derived[index], ...(cache && keptEffectsRows(cache.save())) } as DerivedRows,
      lookups: disk.added,
    }));
  };
}
