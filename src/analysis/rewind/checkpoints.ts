// The backups that Claude Code took, and which of them a restore uses.
import { posix } from 'node:path';
import { compareText, groupBy } from '../../collections.js';
import { resolvePath, spellLike } from '../../model/paths.js';
import { END_OF_TIME } from '../../model/time/bounds.js';

export interface Backup {
  /** '' when the file did not exist. */
  name: string;
  ts: string;
  /** Of the backup file; null if that was never seen. */
  digest: string | null;
  /** The first snapshot after it that took it over, because the file still equalled it. */
  keptBy?: { promptId: string; ts: string };
}

export interface Snapshot {
  promptId: string;
  ts: string;
  backups: Map<string, Backup>;
}

export interface StoredCheckpoints {
  snapshots: { id: number; promptId: string; ts: string | null }[];
  backups: (Backup & { id: number; path: string; realParentDir: string | null })[];
  /** Pairs of a snapshot's and a backup's id. */
  entries: [number, number][];
}

/** A session's snapshots, with their deltas folded in. */
export class Checkpoints {
  /** In order of time. */
  readonly snapshots: Snapshot[];
  private readonly byPrompt = new Map<string, Snapshot>();
  private readonly first = new Map<string, Backup>();

  /** The digests of each path's backups. */
  private readonly digests = new Set<string>();

  /** `steps` show how the session spelled its files. */
  constructor(stored: StoredCheckpoints, project: string, steps: { path: string | null }[]) {
    const locate = backupLocator(project, stored.backups.length === 0 ? [] : steps);
    const backups = new Map<number, { path: string; backup: Backup }>();
    const byName = new Map<string, Backup>();
    for (const recorded of stored.backups.toSorted((a, b) => compareText(a.ts, b.ts))) {
      const { id, name, ts, digest } = recorded;
      const path = locate(recorded);
      if (digest !== null) this.digests.add(`${digest} ${path}`);
      const backup = { name, ts, digest };
      backups.set(id, { path, backup });
      if (!this.first.has(path)) this.first.set(path, backup);
      // A name that is used again was written over: the file no longer holds the earlier backup.
      const earlier = byName.get(name);
      if (earlier && earlier.ts !== ts) earlier.digest = null;
      byName.set(name, backup);
    }

    const byId = new Map<number, Snapshot>();
    for (const { id, promptId, ts } of stored.snapshots) {
      const snapshot = { promptId, ts: ts ?? '', backups: new Map() };
      byId.set(id, snapshot);
      this.byPrompt.set(promptId, snapshot);
    }
    for (const [snapshotId, backupId] of stored.entries) {
      const held = byId.get(snapshotId)?.backups;
      const entry = backups.get(backupId);
      if (!held || !entry) continue;
      // A delta adds to its snapshot, and never replaces what that holds.
      const known = held.get(entry.path);
      if (!known || entry.backup.ts < known.ts) held.set(entry.path, entry.backup);
    }
    this.snapshots = [...byId.values()]
      .filter((snapshot) => snapshot.ts)
      .sort((a, b) => compareText(a.ts, b.ts) || compareText(a.promptId, b.promptId));
    this.markKeptBackups();
  }

  private markKeptBackups(): void {
    for (const [index, snapshot] of this.snapshots.entries()) {
      for (const [path, backup] of this.snapshots[index - 1]?.backups ?? []) {
        if (snapshot.backups.get(path) === backup && backup.ts < snapshot.ts) backup.keptBy ??= snapshot;
      }
    }
  }

  get isEmpty(): boolean {
    return this.byPrompt.size === 0;
  }

  of(promptId: string): Snapshot | undefined {
    return this.byPrompt.get(promptId);
  }

  isTracked(path: string, at = END_OF_TIME): boolean {
    const first = this.first.get(path);
    return first !== undefined && first.ts <= at;
  }

  hasBackupOf(path: string, digest: string | null): boolean {
    return this.digests.has(`${digest} ${path}`);
  }

  /** The paths that a restore at `until` sets. */
  tracked(until: string): string[] {
    return [...this.first].flatMap(([path, backup]) => (backup.ts <= until ? path : []));
  }

  /** What a restore to the prompt, made at `until`, sets the path to; null if it leaves the path alone. */
  backupFor(promptId: string | null, path: string, until: string): Backup | null {
    const snapshot = promptId === null ? undefined : this.of(promptId);
    const backup = snapshot && (snapshot.backups.get(path) ?? this.first.get(path));
    return backup && backup.ts <= until ? backup : null;
  }
}

/**
 * A backup's path is relative to the session's root, which /cd and worktrees move. Its real folder has links resolved.
 * So of the paths that it can stand for, the one that the session changed is taken. Ask in order of time.
 */
function backupLocator(project: string, steps: { path: string | null }[]) {
  const changed = new Set(steps.flatMap((step) => step.path ?? []));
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

/** Whether two backups hold the same; null if that cannot be told. Version numbers say nothing about it. */
export function sameContent(a: Backup, b: Backup): boolean | null {
  if (a.name === '' || b.name === '') return a.name === b.name;
  if (a.name === b.name && a.ts === b.ts) return true;
  return a.digest && b.digest ? a.digest === b.digest : null;
}
