// The places on disk that a call may overwrite, make or remove, with links followed as the call would follow them.
import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import type { Effects, FileEffect } from '../../effects/trace/effects.js';
import { folderPath, isWithin, resolvePath } from '../../model/paths.js';
import { baseOf } from '../../model/pattern.js';
import { claudeWorktreeOf } from '../../sources/claude/worktrees.js';

export interface CallTarget {
  /** A file, a folder or a glob, with no link among its folders. */
  path: string;
  /** As the call spells it. */
  named: string;
  effect: FileEffect;
  /** It also takes what git ignores in the folders below it. Git and formatters leave that alone. */
  takesIgnored: boolean;
  /** What is there will be gone, not moved. */
  isRemoval: boolean;
}

const MOST_TARGETS = 500;
const MOST_LINKS_IN_A_ROW = 20;
/** The options with which git takes ignored files too. */
const ALSO_IGNORED: Record<string, RegExp> = { 'git clean': /^-[a-z]*x/i, 'git stash': /^(?:--all$|-[a-z]*a)/ };

/** `familiar` are folders whose spelling is kept even if a link leads to them, as the project's is. */
export function targetsOf({ changes, programs }: Effects, familiar: string[]): CallTarget[] {
  const gitTakesIgnored = programs.some(({ name, args }) => args.some((word) => ALSO_IGNORED[name]?.test(word)));
  const respell = spellerOf(familiar);
  const targets = changes.slice(0, MOST_TARGETS).flatMap((effect) => {
    const isGit = effect.method === 'git';
    // `git clean` names no file, but takes none outside its folder.
    const named = effect.path ?? (isGit && effect.action === 'delete' ? effect.folder : null);
    if (named === null) return [];
    const isWorktree = isGit && effect.path !== null && effect.action === 'delete';
    const takesIgnored = effect.kind !== 'tooling' || isWorktree || (isGit && gitTakesIgnored);
    const isRemoval = effect.action === 'delete' && effect.movedTo === undefined;
    // SQLite keeps the latest changes in a second file, and the one is no use without the other.
    const names = effect.method === 'sqlite3' ? [named, `${named}-wal`] : [named];
    return names.flatMap((name) =>
      placesOf(name, effect).map((path) => ({ path: respell(path), named: name, effect, takesIgnored, isRemoval })),
    );
  });
  const keyOf = ({ path, named, takesIgnored, isRemoval }: CallTarget) => [path, named, takesIgnored, isRemoval].join();
  return [...new Map(targets.map((target) => [keyOf(target), target])).values()];
}

/** A write to a link may replace the link or go through it. A removal takes only the link. */
function placesOf(path: string, { target, action, links }: FileEffect): string[] {
  const base = target === 'file' ? path : baseOf(path);
  if (base !== path) return [posix.join(realPathOf(base), path.slice(base.length))];
  const itself = posix.join(realPathOf(posix.dirname(path)), posix.basename(path));
  return action === 'delete' || links ? [itself] : [itself, realPathOf(path)];
}

/** Also of a path that does not exist yet, and of a link that leads nowhere. */
function realPathOf(path: string, linksLeft = MOST_LINKS_IN_A_ROW): string {
  const real = attempt(() => realpathSync.native(path));
  if (real) return folderPath(real);
  if (posix.dirname(path) === path) return path;
  const folder = realPathOf(posix.dirname(path), linksLeft);
  const isLink = linksLeft > 0 && attempt(() => lstatSync(path).isSymbolicLink());
  return isLink
    ? realPathOf(resolvePath(folder, readlinkSync(path)), linksLeft - 1)
    : posix.join(folder, posix.basename(path));
}

function spellerOf(familiar: string[]): (path: string) => string {
  const folders = familiar.map((folder) => ({ folder, real: realPathOf(folder) }));
  return (path) => {
    const around = folders.find(({ real }) => isWithin(real, path));
    return around ? posix.join(around.folder, path.slice(around.real.length)) : path;
  };
}

/** Claude Code's worktrees are whole copies of the project, so each is watched only once the session works in it. */
export function worktreeTarget(project: string, folder: string): CallTarget[] {
  const path = claudeWorktreeOf(project, folder);
  if (path === undefined) return [];
  const unknown = { kind: 'tooling', method: 'unknown', action: 'unknown', evidence: 'possible' } as const;
  const effect: FileEffect = { ...unknown, path, target: 'pattern', folder };
  return [{ path, named: path, effect, takesIgnored: false, isRemoval: false }];
}
