import { BadRecord, type Json, object, text, time } from '../fields.js';
import type { BackupFact, Facts } from './facts.js';

export function decodeSnapshot(record: Json, facts: Facts): void {
  const snapshot = object(record.snapshot);
  const promptId = text(snapshot.messageId);
  if (!promptId) throw new BadRecord('a snapshot names no prompt');
  const backups = Object.entries(object(snapshot.trackedFileBackups)).map(([path, entry]) => backup(path, entry));
  facts.snapshots.push({ promptId, ts: time(snapshot.timestamp), backups });
}

export function decodeDelta(record: Json, facts: Facts): void {
  const promptId = text(record.snapshotMessageId);
  const path = text(record.trackingPath);
  if (!promptId || !path) throw new BadRecord('a checkpoint delta names no snapshot or no file');
  facts.snapshots.push({ promptId, ts: null, backups: [backup(path, record.backup)] });
}

function backup(path: string, entry: unknown): BackupFact {
  const { backupFileName, backupTime } = object(entry);
  const name = backupFileName === null ? '' : text(backupFileName);
  const ts = time(backupTime);
  if (name === null || ts === null) throw new BadRecord('a backup has no valid name or time');
  return { path, name, ts };
}
