// What the archive keeps of Claude Code's files.
import { allCopies, bytesTakenBy } from '../../archive/kept/copies.js';
import { isOff, keepPolicy } from '../../archive/kept/limits.js';
import { describeLimits } from '../../invocation/keep.js';
import { isOwnArchive, type Places } from '../../invocation/places.js';
import { KeptFiles } from '../../sources/kept/places.js';

export type KeptStatus = NonNullable<ReturnType<typeof keptStatus>>;

/** Null for any archive but the user's own, since no other keeps files. */
export function keptStatus(places: Places) {
  if (!places.own || !isOwnArchive(places)) return null;
  const kept = new KeptFiles(places.data);
  const policy = keepPolicy(places.data, places.folders);
  const copies = allCopies(kept);
  const linked = copies.filter(({ isShared }) => isShared);
  return {
    path: kept.folder,
    is_on: !isOff(policy),
    days: Math.min(policy.days, ...policy.shortCleanups.map(({ days }) => days)),
    gigabytes: policy.gigabytes,
    limits: policy.problem ? 'with no limit' : describeLimits(policy),
    files: copies.length,
    /** Hard links to files that Claude Code still has. They add nothing to `bytes`. */
    linked_files: linked.length,
    linked_bytes: linked.reduce((sum, { size }) => sum + size, 0),
    bytes: bytesTakenBy(copies),
  };
}
