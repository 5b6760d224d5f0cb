import { compareText } from '../../collections.js';
import { resolvePath } from '../../model/paths.js';

export interface Backup {
  /** '' when the file did not exist. */
  name: string;
  ts: string;
  /** Of the backup file; null if that was never seen. */
  digest: string | null;
}

export interface Snapshot {
  promptId: string;
  ts: string;
  backups: Map<string, Backup>;
}

export interface StoredCheckpoints {
  snapshots: { id: number; promptId: string; ts: string | null }[];
  backups: (Backup & { id: number; path: string })[];
  /** Pairs of a snapshot's and a backup's id. */
  entries: [number, number][];
}

/** A session's snapshots, with their deltas folded in. */
export class Checkpoints {
  /** In order of time. */
  readonly snapshots: Snapshot[];
  private readonly byPrompt = new Map<string, Snapshot>();
  private readonly first = new Map<string, Backup>();

  constructor(stored: StoredCheckpoints, project: string) {
    const backups = new Map<number, { path: string; backup: Backup }>();
    const byName = new Map<string, Backup>();
    for (const { id, path: recorded, name, ts, digest } of stored.backups.toSorted((a, b) => compareText(a.ts, b.ts))) {
      const path = resolvePath(project, recorded.replaceAll('\\', '/'));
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
  }

  get isEmpty(): boolean {
    return this.byPrompt.size === 0;
  }

  of(promptId: string): Snapshot | undefined {
    return this.byPrompt.get(promptId);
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

/** Whether two backups hold the same; null if that cannot be told. Version numbers say nothing about it. */
export function sameContent(a: Backup, b: Backup): boolean | null {
  if (a.name === '' || b.name === '') return a.name === b.name;
  if (a.name === b.name && a.ts === b.ts) return true;
  return a.digest && b.digest ? a.digest === b.digest : null;
}
