// Removes what is kept of sessions, for `forget`. The caller holds the lock.
import { rmSync } from 'node:fs';
import { Failure } from '../../failure.js';
import type { KeptFiles } from '../../sources/kept/places.js';
import { isTranscript } from '../../sources/transcripts/layout.js';
import type { Database } from '../database/connect.js';
import { familyFinder } from '../families.js';
import { allCopies, draftIn, move, plainCopies, removeFile } from './copies.js';
import { belongingTo } from './forgotten.js';
import { Keeper, orphansAmong } from './keeper.js';
import { progressFile } from './update.js';

/**
 * `forgetInDatabase` runs in the middle: before it, the database still knows the forks, and after it, which of their
 * records must go.
 */
export async function forgetWithKeptFiles(
  db: Database,
  kept: KeptFiles,
  sessionIds: string[],
  forgetInDatabase: () => void,
): Promise<void> {
  const [isOwn, isRelated] = [belongingTo(db, sessionIds), belongingTo(db, relativesOf(db, sessionIds))];
  const copies = allCopies(kept);
  for (const leftOver of [progressFile(kept), draftIn(kept)]) rmSync(leftOver, { force: true });
  for (const { path, location } of copies) if (isOwn(path)) removeFile(kept, location);
  // Among the plain copies they wait to be compressed again, so the next run finishes this if it is stopped.
  const forks = copies.filter(
    ({ path, isPacked }) => isPacked && isTranscript(path) && isRelated(path) && !isOwn(path),
  );
  for (const { path, location } of forks) move(location, kept.plainCopyOf(path));

  forgetInDatabase();

  const keeper = new Keeper(db, kept);
  await keeper.pack(orphansAmong(plainCopies(kept)).filter(({ path }) => isRelated(path)));
  if (keeper.problem) throw new Failure(`The kept copy of a fork still holds forgotten records. ${keeper.problem}`);
}

/** The sessions that share records with these, or that still hold some since these were forgotten. */
function relativesOf(db: Database, sessionIds: string[]): string[] {
  const keysSql = `WITH named AS (SELECT id FROM session_keys WHERE session_id IN (SELECT value FROM json_each(?)))
    SELECT id FROM named UNION SELECT holder FROM kept_copies WHERE forgotten IN named`;
  const familyOf = familyFinder(db);
  const relatives = new Set<number>();
  for (const key of db.prepare(keysSql).pluck().all(JSON.stringify(sessionIds)) as number[]) {
    if (!relatives.has(key)) for (const member of familyOf(key)) relatives.add(member);
  }
  const idOf = db.prepare('SELECT session_id FROM session_keys WHERE id = ?').pluck();
  return [...relatives].map((key) => idOf.get(key) as string);
}
