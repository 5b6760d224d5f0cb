import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import { resolvePath, spellLike } from '../../model/paths.js';
import type { StoredCheckpoints } from '../../session/facts.js';

/**
 * A backup's path is relative to the session's root, which /cd and worktrees move. Its real folder has links resolved.
 * So of the paths that it can stand for, the one that the session changed is taken. Ask in order of time.
 */
export function backupLocator(project: string, changed: Set<string>) {
  const byName = groupBy([...changed], (path) => posix.basename(path));
  const firstFolders = new Map<string, string | null>();
  return ({ path, realParentDir }: StoredCheckpoints['backups'][number]): string => {
    const recorded = path.replaceAll('\\', '/');
    const name = posix.basename(recorded);
    const underProject = resolvePath(project, recorded);
    const real = realParentDir && spellLike(project, resolvePath(resolvePath(project, realParentDir), name));
    if (!firstFolders.get(recorded)) firstFolders.set(recorded, realParentDir);
    const hasMoved = firstFolders.get(recorded) !== realParentDir;
    if (real && (hasMoved || changed.has(real))) return real;
    if (changed.has(underProject)) return underProject;
    const alike = byName.get(name)?.filter((each) => each.endsWith(`/${recorded}`)) ?? [];
    return alike.length === 1 && !real ? (alike[0] as string) : underProject;
  };
}
