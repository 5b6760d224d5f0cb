// Claude Code's backups of files, and what its rewinds did with them.
import type { Call } from '../../analysis/recover/call.js';
import { contentOf } from '../../analysis/recover/disk.js';
import type { Restore, Sources } from '../../analysis/recover/incident-records.js';
import { ABSENT, type Content } from '../../analysis/recover/version.js';
import type { Backup, Checkpoints } from '../../analysis/rewind/checkpoints.js';
import type { Database } from '../../archive/connect.js';
import { historyReader } from '../../archive/history.js';
import { backupPaths } from '../../archive/records.js';
import { groupBy } from '../../collections.js';
import { digest } from '../../sources/files/digest.js';
import { entryAt } from './disk.js';

interface StoredRewind {
  rewind_id: string;
  ts: string;
  target_prompt_id: string;
  code_restored: string;
}

export function backupsIn(db: Database, sessionIds: string[], calls: Call[]): Pick<Sources, 'restores' | 'backupsOf'> {
  const historyOf = historyReader(db);
  const sessions = sessionIds.map((id) => ({ id, checkpoints: historyOf(id).checkpoints, read: backupReader(db, id) }));
  const entries = sessions.flatMap(({ checkpoints, read }) =>
    checkpoints.snapshots.flatMap(({ backups }) => [...backups].map(([path, backup]) => ({ path, backup, read }))),
  );
  const byPath = groupBy(entries, ({ path }) => path);
  return {
    restores: sessions.flatMap(({ id, checkpoints, read }) => restoresIn(db, id, checkpoints, read, calls)),
    backupsOf: (path) =>
      [...new Map(byPath.get(path)?.map((entry) => [entry.backup.ts, entry])).values()].flatMap(({ backup, read }) => {
        const content = read(backup);
        return content ? { at: backup.ts, content } : [];
      }),
  };
}

/** Gives null for a backup that is gone, or no longer holds what it held. */
function backupReader(db: Database, sessionId: string): (backup: Backup) => Content | null {
  const parent = db.prepare('SELECT forked_from FROM sessions WHERE session_id = ?').pluck().get(sessionId);
  const files = backupPaths(db, parent ? [sessionId, parent as string] : [sessionId]);
  return (backup) => {
    if (backup.name === '') return ABSENT;
    const file = files.get(backup.name);
    const content = file === undefined ? null : contentOf(entryAt(file));
    return content?.exists && digest(content.bytes) === backup.digest ? content : null;
  };
}

function restoresIn(
  db: Database,
  sessionId: string,
  checkpoints: Checkpoints,
  read: (backup: Backup) => Content | null,
  calls: Call[],
): Restore[] {
  const rewinds = db
    .prepare(
      "SELECT rewind_id, ts, target_prompt_id, code_restored FROM rewinds WHERE session_id = ? AND code_restored <> 'no'",
    )
    .all(sessionId) as StoredRewind[];
  const skippedBy = db
    .prepare("SELECT path FROM rewind_files WHERE rewind_id = ? AND reason IN ('link', 'backup-missing')")
    .pluck();
  return rewinds.map(({ rewind_id, ts, target_prompt_id, code_restored }) => {
    const skipped = new Set(skippedBy.all(rewind_id));
    // A rewind has the time of what followed it.
    const end = new Date(Date.parse(ts) - 1).toISOString();
    return {
      sessionId,
      start: calls.findLast((call) => call.sessionId === sessionId && call.end < ts)?.end ?? end,
      end,
      isSure: code_restored === 'yes',
      sets(path) {
        const backup = skipped.has(path) ? null : checkpoints.backupFor(target_prompt_id, path, ts);
        return backup && (read(backup) ?? 'unknown');
      },
    };
  });
}
