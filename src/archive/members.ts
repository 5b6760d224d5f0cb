// Reads sessions for the analysis, so that the analysis itself opens no file.

import { KeptEffects } from '../session/effects-cache.js';
import { projectOf } from '../session/row.js';
import { isFolder } from '../sources/project/files.js';
import { ProjectLookups } from '../sources/project/lookups.js';
import { Relocation } from '../sources/project/relocation.js';
import type { Database } from './database/connect.js';
import { keptEffectsReader } from './derived/kept-effects.js';
import { factReader } from './facts/read.js';

/** A session with fewer calls is analysed again in less time than a person notices. */
const CALLS_WORTH_KEEPING = 1000;

/** Returns a function that reads the sessions of one family, given their keys. */
export function memberReader(db: Database, relocation = Relocation.NONE) {
  const readFacts = factReader(db);
  const readKept = keptEffectsReader(db);

  function memberOf(key: number) {
    const facts = readFacts(key);
    const project = projectOf(facts);
    // A session that names no folder is given the root, which every machine has.
    const isOnDisk = project !== '/' && isFolder(relocation.onDisk(project));
    const cache = facts.calls.length >= CALLS_WORTH_KEEPING ? new KeptEffects(readKept(key)) : undefined;
    cache?.dependOn(isOnDisk);
    return { facts, disk: new ProjectLookups(facts.lookups, isOnDisk, relocation), cache };
  }

  // One transaction takes the file's lock once. On a network drive, each time is a trip to the server.
  return db.transaction((keys: number[]) => keys.map(memberOf));
}
