import type { RewindRow } from '../../analysis/derive/rows.js';
import type { FileResult } from '../../analysis/rewind/judge.js';
import type { Database } from '../connect.js';
import { MEANS, ORIGIN, SESSION, type Subject } from './subject.js';

/** A verdict also depends on other sessions, so it and the files are filled in last. Until then they are NULL. */
interface RewindTables {
  rewinds: (RewindRow & { codeRestored: string | null; verdict: string | null; reason: string | null })[];
  rewindFiles: (Pick<FileResult, 'path' | 'target' | 'outcome' | 'reason' | 'call'> & {
    rewindId: string;
    position: number;
  })[];
  hints: { ts: string }[];
}

export const rewinds: Subject<RewindTables> = {
  tables: {
    rewinds: {
      columns: {
        rewindId: 'TEXT NOT NULL',
        ts: 'TEXT NOT NULL',
        targetPromptId: 'TEXT NOT NULL',
        targetTs: 'TEXT NOT NULL',
        earliestPromptId: 'TEXT NOT NULL',
        earliestTs: 'TEXT NOT NULL',
        trace: 'TEXT NOT NULL',
        snapshotId: 'TEXT NOT NULL',
        clientVersion: 'TEXT',
        codeRestored: 'TEXT',
        verdict: 'TEXT',
        reason: 'TEXT',
      },
      key: ['rewindId'],
    },
    rewindFiles: {
      columns: {
        rewindId: 'TEXT NOT NULL',
        position: 'INTEGER NOT NULL',
        path: 'TEXT',
        target: 'TEXT NOT NULL',
        outcome: 'TEXT NOT NULL',
        reason: 'TEXT',
        call: 'INTEGER NOT NULL',
      },
      key: ['rewindId', 'position'],
      indexes: { by_rewind: '(rewind_id)' },
    },
    hints: {
      columns: { ts: 'TEXT NOT NULL' },
      key: ['ts'],
    },
  },
  views: {
    rewinds: {
      row: 'rewind',
      columns: {
        rewind_id: ['r.rewind_id', 'The first prompt after the rewind, or the snapshot after it if none followed.'],
        ...SESSION,
        ts: ['r.ts', 'The time of the first prompt or snapshot after it.'],
        target_prompt_id: ['r.target_prompt_id', 'The prompt that it went back to.'],
        trace: ['r.trace', "'fork': the conversation branches. 'backups': only the backups show a restore."],
        code_restored: ['r.code_restored', "'yes', 'no' or 'unknown'."],
        verdict: [
          'r.verdict',
          "Of a code restore to that prompt, whichever option was chosen: 'safe', 'uncertain' or 'unsafe'.",
        ],
        reason: ['r.reason', 'That of its worst file.'],
        client_version: ['r.client_version', MEANS.version],
        ...ORIGIN,
      },
      from: `FROM derived_rewinds r
        JOIN derived_sessions s ON s.session = r.session
        WHERE r.verdict IS NOT NULL`,
    },
    rewind_files: {
      row: 'rewind and path',
      columns: {
        rewind_id: ['x.rewind_id', 'The first prompt after the rewind, or the snapshot after it if none followed.'],
        path: ['x.path', 'NULL for a call whose files are unknown; each such call has a row.'],
        target: ['x.target', "'file'; 'pattern' for a glob or a folder; 'unknown' when path is NULL."],
        outcome: ['x.outcome', "'restored', 'partly-restored', 'left-behind', 'maybe-left-behind' or 'overwritten'."],
        reason: [
          'x.reason',
          "A variant of no-checkpoint, or 'possible-change', 'backup-missing', 'link' or 'other-session'.",
        ],
        call_id: ['c.call_id', 'The call that best explains the outcome.'],
      },
      from: `FROM derived_rewind_files x
        JOIN fact_calls c ON c.id = x.call`,
    },
    rewind_hints: {
      row: 'opening of the rewind menu with no other trace',
      columns: {
        ...SESSION,
        ts: ['h.ts', MEANS.time],
        ...ORIGIN,
      },
      from: `FROM derived_hints h
        JOIN derived_sessions s ON s.session = h.session`,
    },
  },
};

/** A restore in one session can overwrite the work of any other that was active at the time. */
export function verdictReopener(db: Database): (session: number) => void {
  const reopen = db.prepare(
    `UPDATE derived_rewinds SET verdict = NULL WHERE verdict IS NOT NULL
       AND ts >= (SELECT min(at) FROM derived_steps WHERE session = :session)
       AND earliest_ts <= (SELECT max(at) FROM derived_steps WHERE session = :session)`,
  );
  return (session) => reopen.run({ session });
}
