// The snapshots that /rewind restores from. Each lists the backup of every file that is tracked.
import { BadRecord, type Json, object, text, time } from '../records/fields.js';

/** As a kind of fact's version. */
export const CHECKPOINTS_VERSION = 2;

export interface BackupFact {
  /** Absolute, or relative to the session's root at the time. */
  path: string;
  /** The folder that really holds the file, where Claude Code says so. */
  realParentDir: string | null;
  /** '' when the file did not exist. */
  name: string;
  ts: string;
}

export interface SnapshotFact {
  promptId: string;
  /** Null for a record that only adds a file to a snapshot. */
  ts: string | null;
  backups: BackupFact[];
}

export function decodeCheckpoint(record: Json, facts: SnapshotFact[]): void {
  if (record.type === 'file-history-snapshot') {
    const snapshot = object(record.snapshot);
    const promptId = text(snapshot.messageId);
    if (!promptId) throw new BadRecord('a snapshot names no prompt');
    const backups = Object.entries(object(snapshot.trackedFileBackups)).map(([path, entry]) => backupOf(path, entry));
    facts.push({ promptId, ts: time(snapshot.timestamp), backups });
  } else if (record.type === 'file-history-delta') {
    const promptId = text(record.snapshotMessageId);
    const path = text(record.trackingPath);
    if (!promptId || !path) throw new BadRecord('a checkpoint delta names no snapshot or no file');
    facts.push({ promptId, ts: null, backups: [backupOf(path, record.backup)] });
  }
}

function backupOf(path: string, entry: unknown): BackupFact {
  const { backupFileName, backupTime, realParentDir } = object(entry);
  const name = backupFileName === null ? '' : text(backupFileName);
  const ts = time(backupTime);
  if (name === null || ts === null) throw new BadRecord('a backup has no valid name or time');
  return { path, realParentDir: text(realParentDir), name, ts };
}
