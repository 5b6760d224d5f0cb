import type { SessionFacts } from '../../session/facts.js';
import { ALL_KINDS, type AnyKind } from '../../sources/kinds.js';
import { columnOf, selector } from '../database/columns.js';
import type { Database } from '../database/connect.js';
import { checkpointReader } from './checkpoints.js';

export function kindReader(db: Database, kind: AnyKind): (session: number) => Record<string, unknown>[] {
  const fields = Object.keys(kind.columns);
  if (kind.hasId) fields.push('id');
  if (kind.hasSource) fields.push('source');
  return selector(db, fields, `FROM ${kind.table} WHERE session = ? ORDER BY ${kind.order.map(columnOf)}`);
}

/** Returns a function that gives all the facts of a session. */
export function factReader(db: Database): (session: number) => SessionFacts {
  const about = db.prepare(
    `SELECT id AS key, session_id AS sessionId, first_read AS firstRead,
       coalesce(machine, (SELECT value FROM settings WHERE name = 'machine')) AS machine,
       (SELECT f.path FROM fact_calls c JOIN sources f ON f.id = c.source WHERE c.session = k.id ORDER BY c.id) AS transcript
     FROM session_keys k WHERE id = ?`,
  );
  const readers = ALL_KINDS.map(([name, kind]) => ({ name, read: kindReader(db, kind) }));
  const checkpoints = checkpointReader(db);
  return (key) => {
    const facts = about.get(key) as Record<string, unknown>;
    for (const { name, read } of readers) facts[name] = read(key);
    facts.checkpoints = checkpoints(key);
    return facts as unknown as SessionFacts;
  };
}
