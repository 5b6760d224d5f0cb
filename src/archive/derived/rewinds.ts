import type { RewindRows } from '../../analysis/derive/rewind-rows.js';
import type { Hint } from '../../investigation/types.js';
import type { Database } from '../database/connect.js';
import { GIT_ACTION } from './changes.js';
import { MEANS, SESSION, type Subject } from './subject.js';

const REWIND_ID = 'The first prompt after the rewind. If none followed, an id of its own.';

export const rewinds: Subject<RewindRows & { hints: Hint[] }> = {
  tables: {
    rewinds: {
      columns: {
        rewindId: 'TEXT NOT NULL',
        ts: 'TEXT NOT NULL',
        targetPromptId: 'TEXT NOT NULL',
        earliestTs: 'TEXT NOT NULL',
        trace: 'TEXT NOT NULL',
        clientVersion: 'TEXT',
        codeRestored: 'TEXT NOT NULL',
        verdict: 'TEXT NOT NULL',
        reason: 'TEXT',
        repaired: 'INTEGER NOT NULL',
        isRecorded: 'INTEGER NOT NULL',
        isWeighed: 'INTEGER NOT NULL',
        withOthers: 'INTEGER NOT NULL',
      },
      key: ['rewindId'],
      indexes: { weighed: '(ts) WHERE is_weighed' },
    },
    rewindFiles: {
      columns: {
        rewindId: 'TEXT NOT NULL',
        position: 'INTEGER NOT NULL',
        path: 'TEXT',
        target: 'TEXT NOT NULL',
        outcome: 'TEXT NOT NULL',
        reason: 'TEXT',
        callId: 'TEXT',
      },
      key: ['rewindId', 'position'],
      indexes: { by_rewind: '(rewind_id)' },
    },
    rewindRemarks: {
      columns: {
        rewindId: 'TEXT NOT NULL',
        position: 'INTEGER NOT NULL',
        callId: 'TEXT NOT NULL',
        kind: 'TEXT NOT NULL',
        text: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
      },
      key: ['rewindId', 'position'],
      indexes: { by_rewind: '(rewind_id)' },
    },
    hints: {
      columns: { ts: 'TEXT NOT NULL', sign: 'TEXT NOT NULL' },
      key: ['ts'],
    },
  },
  views: {
    rewinds: {
      row: 'rewind',
      columns: {
        rewind_id: ['r.rewind_id', REWIND_ID],
        ...SESSION,
        ts: ['r.ts', 'The time of the first prompt or snapshot after it.'],
        target_prompt_id: ['r.target_prompt_id', 'The prompt that it went back to.'],
        trace: [
          'r.trace',
          "'fork': the conversation branches. 'backups': only the backups show a restore. 'recorder': only the recorder saw it.",
        ],
        code_restored: ['r.code_restored', "'yes', 'no' or 'unknown'."],
        verdict: [
          'r.verdict',
          "'safe', 'uncertain' or 'unsafe'. It is about restoring the code, even if only the conversation was restored.",
        ],
        reason: ['r.reason', 'The reason of its worst file in `rewind_files`.'],
        client_version: ['r.client_version', MEANS.version],
        repaired: ['r.repaired', '1 once nothing that it left remains. The verdict stays what it was.'],
      },
      from: `FROM derived_rewinds r
        JOIN derived_sessions s ON s.session = r.session
        WHERE r.is_weighed`,
    },
    rewind_files: {
      row: 'rewind and path',
      columns: {
        rewind_id: ['x.rewind_id', REWIND_ID],
        path: ['x.path', 'NULL for a call whose files are unknown; each such call has a row.'],
        target: ['x.target', "'file'; 'pattern' for a glob or a folder; 'unknown' when path is NULL."],
        outcome: ['x.outcome', "'restored', 'partly-restored', 'left-behind', 'maybe-left-behind' or 'overwritten'."],
        reason: [
          'x.reason',
          "A variant of no-checkpoint, or 'possible-change', 'background', 'earlier-prompt', 'backup-missing', 'link', 'other-session', 'changed-outside' or 'side-by-side'.",
        ],
        call_id: ['x.call_id', 'The call that best explains the outcome; NULL for a change from outside the session.'],
      },
      from: `FROM derived_rewind_files x`,
    },
    rewind_assumptions: {
      row: 'rewind and thing that its verdict takes on trust',
      columns: {
        rewind_id: ['x.rewind_id', REWIND_ID],
        call_id: ['x.call_id', 'The first call that it is about.'],
        assumption: ['x.text', 'In words, such as "`npm test` wrote nothing".'],
      },
      from: `FROM derived_rewind_remarks x
        WHERE x.kind = 'assumption'`,
    },
    rewind_git_actions: {
      row: 'rewind and commit or push in the work that it undid',
      columns: {
        rewind_id: ['x.rewind_id', REWIND_ID],
        call_id: ['x.call_id', MEANS.call],
        ...GIT_ACTION,
      },
      from: `FROM derived_rewind_remarks x
        WHERE x.kind <> 'assumption'`,
    },
    rewind_hints: {
      row: 'sign of a rewind that proves none',
      columns: {
        ...SESSION,
        ts: ['h.ts', MEANS.time],
        sign: [
          'h.sign',
          "'menu': the menu was opened. 'backups': tracked files look restored, but their backups are gone.",
        ],
      },
      from: `FROM derived_hints h
        JOIN derived_sessions s ON s.session = h.session`,
    },
  },
};

/** A restore in one session can overwrite the work of any other that was active at the time. */
export function verdictReopener(db: Database): (session: number) => void {
  const reopen = db.prepare(
    `UPDATE derived_rewinds SET is_weighed = 0 WHERE is_weighed
       AND ts >= (SELECT min(at) FROM derived_changes WHERE session = :session)
       AND earliest_ts <= (SELECT max(at) FROM derived_changes WHERE session = :session)`,
  );
  return (session) => reopen.run({ session });
}
