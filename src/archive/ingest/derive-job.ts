// Gathers what the analysis needs, so that the analysis itself opens no file.
import { deriveFamily } from '../../analysis/derive/derive.js';
import { projectOf } from '../../analysis/derive/sessions.js';
import type { PriceList } from '../../prices/index.js';
import { isFolder } from '../../sources/project/files.js';
import { ProjectLookups } from '../../sources/project/lookups.js';
import type { Database } from '../connect.js';
import { factReader } from '../facts/read.js';

/** Returns a function that derives the sessions of one family, given their keys. */
export function familyDeriver(db: Database, prices: PriceList) {
  const read = factReader(db);
  return async (keys: number[]) => {
    const members = keys.map(read).map((facts) => {
      const project = projectOf(facts);
      // A session that names no folder is given the root, which every machine has.
      return { facts, disk: new ProjectLookups(facts.lookups, project !== '/' && isFolder(project)) };
    });
    const derived = deriveFamily(members, prices);
    return members.map(({ facts, disk }, index) => ({
      key: facts.key,
      rows: derived[index] ?? {},
      lookups: disk.added,
    }));
  };
}
