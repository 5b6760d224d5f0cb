import type { Derived } from '../derive/rows.js';
import type { Step } from '../rewind/history.js';
import { fieldsOf, Inserter } from './columns.js';
import type { Database } from './connect.js';

export const STEP_FIELDS = fieldsOf<Step>(
  'call at actor path target kind method action scope evidence origin linked contentBefore contentAfter digestBefore digestAfter',
);

const FIELDS: Record<Exclude<keyof Derived, 'key'>, string> = {
  sessions: 'sessionId forkedFrom project title startedAt endedAt clientVersion entrypoint bashFirst',
  prompts: 'prompt owned rewound',
  turns: 'response prompt rewound costUsd',
  calls: 'call owned prompt response endedAt cwd outcome countsAs',
  steps: `position listed restorable ${STEP_FIELDS.join(' ')}`,
  reads: 'position call path method partial fromLine toLine',
  findings: 'position call rule variant evidence path detail',
  rewinds: 'rewindId ts targetPromptId targetTs trace snapshotId clientVersion',
  hints: 'ts',
};
const TABLES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** Returns a function that replaces all that was derived for a session. */
export function derivedWriter(db: Database): (derived: Derived) => void {
  type Row = Record<string, unknown>;
  const inserters = TABLES.map(
    (name) => [name, new Inserter<Row>(db, `derived_${name}`, fieldsOf<Row>(FIELDS[name]))] as const,
  );
  const deletes = [...TABLES, 'rewind_files'].map((name) =>
    db.prepare(`DELETE FROM derived_${name} WHERE session = ?`),
  );
  const existing = db.prepare('SELECT 1 FROM derived_sessions WHERE session = ?');
  const fresh = db.prepare('UPDATE session_keys SET stale = 0 WHERE id = ?');
  // A restore in one session can overwrite the work of any other that was active at the time.
  const reopen = db.prepare(
    `UPDATE derived_rewinds SET verdict = NULL WHERE verdict IS NOT NULL
       AND ts >= (SELECT min(at) FROM derived_steps WHERE session = :key)
       AND target_ts <= (SELECT max(at) FROM derived_steps WHERE session = :key)`,
  );
  return (derived) => {
    const { key } = derived;
    if (existing.get(key)) {
      reopen.run({ key });
      for (const statement of deletes) statement.run(key);
    }
    for (const [name, inserter] of inserters) inserter.add(derived[name] as Row[], key);
    if (derived.steps.length > 0) reopen.run({ key });
    fresh.run(key);
  };
}
