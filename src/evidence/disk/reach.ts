// The files that a command reaches without naming them, as the disk shows them.
import type { Does, Held } from '../../history/types.js';
import { isWithin } from '../../model/paths.js';
import { baseOf } from '../../model/pattern.js';
import { later } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Project } from '../../sources/project/lookups.js';
import { filesUnder, linkTargetOf } from '../../sources/project/writes.js';

/** A command that names more files is not worth a look at each. */
const MAX_FILES_LOOKED_AT = 50;

/** A write to a link changes the file that it leads to, as with a CLAUDE.md that leads to AGENTS.md, or replaces the link. */
export function behindLinks(disk: Project, project: string, calls: SessionCall[]): Does[] {
  return calls.flatMap(({ call, effects: { changes } }) =>
    (changes.length > MAX_FILES_LOOKED_AT ? [] : changes).flatMap((claim): Does | [] => {
      const { path, target, action, links, kind, method, folder, evidence } = claim;
      const writes = target === 'file' && !links && (action === 'write' || action === 'append');
      const real = writes && linkTargetOf(disk, path as string, project);
      if (!real) return [];
      const onRealFile = { path: real, target, action, kind, method, folder, evidence, onlyIfSeen: true };
      return { says: 'does', source: 'disk', record: null, by: call.callId, claim: onRealFile };
    }),
  );
}

/** What a folder held before it was moved shows in what its new place holds. */
export function inMovedFolders(disk: Project, calls: SessionCall[]): Held[] {
  const found: Held[] = [];
  // From the last move to the first, so that a folder which was moved twice is followed all the way back.
  for (const { call, at, effects } of calls.toReversed()) {
    for (const { path, movedFrom, evidence } of effects.changes.length > MAX_FILES_LOOKED_AT ? [] : effects.changes) {
      if (!path || !movedFrom || evidence === 'possible' || baseOf(movedFrom) !== movedFrom) continue;
      const movedOn = found.flatMap(({ files }) => [...files.keys()]).filter((file) => isWithin(path, file));
      const arrived = [...filesUnder(disk, path, at), ...movedOn];
      const files = new Map(arrived.map((file) => [movedFrom + file.slice(path.length), {}]));
      const before = later(call.ts, -1);
      if (files.size > 0)
        found.push({ says: 'held', source: 'disk', record: null, during: { from: before, to: before }, files });
    }
  }
  return found;
}
