import type { Archive } from '../archive/queries.js';
import { Failure } from '../failure.js';

const MOST_LISTED = 10;

/** The label that --machine names. It must be whole, since `forget` deletes by it. */
export function findMachine(archive: Archive, typed: string): string {
  const labels = archive.db.prepare('SELECT DISTINCT machine FROM sessions ORDER BY 1').pluck().all() as string[];
  if (labels.includes(typed)) return typed;
  const listed = labels.slice(0, MOST_LISTED);
  if (labels.length > MOST_LISTED) listed.push(`and ${labels.length - MOST_LISTED} more`);
  const known = listed.length > 0 ? ` The database has these machines:\n  ${listed.join('\n  ')}` : '';
  throw new Failure(`No machine is labelled "${typed}".${known}`);
}
