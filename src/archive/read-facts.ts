import type { SessionFacts } from '../analysis/derive/session-facts.js';
import type { StoredCheckpoints } from '../analysis/rewind/checkpoints.js';
import { selector } from './columns.js';
import type { Database } from './connect.js';
import { FACT_FIELDS } from './tables.js';

export function checkpointReader(db: Database): (session: number) => StoredCheckpoints {
  const snapshots = db.prepare('SELECT id, prompt_id AS promptId, ts FROM fact_snapshots WHERE session = ?');
  // A fork lists the backups of its parent, whose files may be in the parent's folder alone.
  const backups = db.prepare(
    `SELECT b.id, b.path, b.name, b.ts,
       (SELECT f.digest FROM fact_backups same JOIN fact_backup_files f USING (session, name)
        WHERE same.ts = b.ts AND same.name = b.name AND (same.session = b.session OR EXISTS (
          SELECT 1 FROM fact_prompts mine JOIN fact_prompts theirs USING (prompt_id)
          WHERE mine.session = b.session AND theirs.session = same.session))
        ORDER BY same.session <> b.session, f.modified, f.digest) AS digest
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

/** Rows come in an order that depends on their content alone, never on when they were stored. */
export function factReader(db: Database): (session: number) => SessionFacts {
  type Row<Name extends keyof SessionFacts> = SessionFacts[Name] extends (infer Each)[] ? Each : never;
  const select = <Name extends keyof SessionFacts>(name: Name, fields: (keyof Row<Name> & string)[], order: string) =>
    selector<Row<Name>>(db, fields, `FROM fact_${name} WHERE session = ? ORDER BY ${order}`);
  const sessionId = db.prepare('SELECT session_id FROM session_keys WHERE id = ?').pluck();
  const links = db.prepare('SELECT links FROM fact_links WHERE session = ?').pluck();
  const contexts = select('contexts', FACT_FIELDS.contexts, 'first_ts, agent, cwd, version, entrypoint');
  const marks = select('marks', FACT_FIELDS.marks, 'line, value');
  const prompts = select('prompts', ['id', ...FACT_FIELDS.prompts], 'ts, prompt_id');
  const responses = select('responses', ['id', ...FACT_FIELDS.responses], 'ts, message_id, part');
  const calls = select('calls', ['id', ...FACT_FIELDS.calls], 'ts, line, call_id');
  const results = select('results', FACT_FIELDS.results, 'call_id');
  const checkpoints = checkpointReader(db);
  return (key) => ({
    key,
    sessionId: sessionId.get(key) as string,
    links: links.all(key) as Buffer[],
    contexts: contexts(key),
    marks: marks(key),
    prompts: prompts(key),
    responses: responses(key),
    calls: calls(key),
    results: results(key),
    checkpoints: checkpoints(key),
  });
}
