import type { Archive } from '../archive/queries.js';
import { Failure, listing } from '../failure.js';

/** The label that --machine names. It must be whole, since `forget` deletes by it. */
export function findMachine(archive: Archive, typed: string): string {
  const labels = archive.db.prepare('SELECT DISTINCT machine FROM sessions ORDER BY 1').pluck().all() as string[];
  if (labels.includes(typed)) return typed;
  const known = labels.length > 0 ? ` The database has these machines:${listing(labels)}` : '';
  throw new Failure(`No machine is labelled "${typed}".${known}`);
}
