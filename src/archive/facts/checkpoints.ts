// Each snapshot repeats nearly all of the backups of the one before, so a backup is stored once and snapshots point to
// it. That takes three tables, which is why checkpoints are not stored like the other kinds of fact.
import type { StoredCheckpoints } from '../../session/facts.js';
import type { SnapshotFact } from '../../sources/claude/checkpoints.js';
import type { Database } from '../database/connect.js';

export function snapshotWriter(db: Database): (session: number, snapshots: SnapshotFact[]) => void {
  const addSnapshot = db
    .prepare(
      `INSERT INTO fact_snapshots (session, prompt_id, ts) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET ts = coalesce(min(ts, excluded.ts), ts, excluded.ts) RETURNING id`,
    )
    .pluck();
  const addBackup = db
    .prepare(
      `INSERT INTO fact_backups (session, path, name, ts, real_parent_dir) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET real_parent_dir = coalesce(real_parent_dir, excluded.real_parent_dir) RETURNING id`,
    )
    .pluck();
  const addEntry = db.prepare('INSERT OR IGNORE INTO fact_snapshot_backups VALUES (?, ?, ?)');

  return (session, snapshots) => {
    const ids = new Map<string, unknown>();
    for (const { promptId, ts, backups } of snapshots) {
      const snapshot = addSnapshot.get(session, promptId, ts);
      for (const backup of backups) {
        const key = `${backup.ts} ${backup.name} ${backup.path}`;
        if (!ids.has(key))
          ids.set(key, addBackup.get(session, backup.path, backup.name, backup.ts, backup.realParentDir));
        addEntry.run(session, snapshot, ids.get(key));
      }
    }
  };
}

export function checkpointReader(db: Database): (session: number) => StoredCheckpoints {
  const snapshots = db.prepare('SELECT id, prompt_id AS promptId, ts FROM fact_snapshots WHERE session = ?');
  // A fork lists the backups of its parent, whose files may be in the parent's folder alone.
  const backups = db.prepare(
    `SELECT b.id, b.path, b.name, b.ts, b.real_parent_dir AS realParentDir,
       coalesce((SELECT digest FROM fact_backup_files WHERE session = b.session AND name = b.name), (
        SELECT f.digest FROM fact_backups same JOIN fact_backup_files f USING (session, name)
        WHERE same.ts = b.ts AND same.name = b.name AND EXISTS (
          SELECT 1 FROM fact_prompts mine JOIN fact_prompts theirs USING (prompt_id)
          WHERE mine.session = b.session AND theirs.session = same.session)
        ORDER BY f.modified, f.digest)) AS digest
     FROM fact_backups b WHERE b.session = ? ORDER BY b.ts, b.path, b.name`,
  );
  const entries = db.prepare('SELECT snapshot, backup FROM fact_snapshot_backups WHERE session = ?').raw();
  return (session) =>
    ({
      snapshots: snapshots.all(session),
      backups: backups.all(session),
      entries: entries.all(session),
    }) as StoredCheckpoints;
}
