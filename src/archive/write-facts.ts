// Every write here can be repeated, and in any order, with the same result. That is what makes ingest safe to
// interrupt, and copies of a file harmless.
import type { SnapshotFact } from '../sources/claude/facts.js';
import { recordKey } from '../sources/claude/links.js';
import { Inserter } from './columns.js';
import type { Database } from './connect.js';
import { FACT_FIELDS, type PackedFacts } from './tables.js';

const update = (columns: string, expression: (column: string) => string) =>
  columns
    .split(' ')
    .map((column) => `${column} = ${expression(column)}`)
    .join(', ');
const larger = (columns: string) => update(columns, (c) => `coalesce(max(${c}, excluded.${c}), ${c}, excluded.${c})`);
const smaller = (columns: string) => update(columns, (c) => `min(${c}, excluded.${c})`);
const replaced = (columns: string) => update(columns, (c) => `excluded.${c}`);
const merge = (...assignments: string[]) => `ON CONFLICT DO UPDATE SET ${assignments.join(', ')}`;

/** Of two copies, the original wins over one that is nested or replayed, then one whose file still exists. */
function preferred(table: string, originality: (row: string) => string): string {
  const rank = (row: string) =>
    `(${originality(row)}, (SELECT gone || path FROM sources WHERE id = ${row}.source), ${row}.line)`;
  return ` WHERE ${rank('excluded')} < ${rank(table)}`;
}

function inserters(db: Database) {
  const located = ['session', 'source'];
  const { contexts, marks, prompts, responses, calls, results, backupFiles } = FACT_FIELDS;
  return {
    contexts: new Inserter(db, 'fact_contexts', contexts, { conflict: merge(smaller('first_ts'), larger('last_ts')) }),
    marks: new Inserter(db, 'fact_marks', marks, { conflict: `${merge(replaced('line'))} WHERE excluded.line > line` }),
    prompts: new Inserter(db, 'fact_prompts', prompts, {
      conflict: merge(smaller('ts'), larger('kind text permission_mode cwd version')),
    }),
    // The main thread's agent is NULL, which `min` keeps: some subagents replay their parent's responses.
    responses: new Inserter(db, 'fact_responses', responses, {
      conflict: merge(
        smaller('ts agent'),
        larger('record model version branch input output cache_read cache_write cache_write1h web_searches'),
        larger('finished speed geo tier'),
      ),
    }),
    calls: new Inserter(db, 'fact_calls', calls, {
      leading: located,
      conflict:
        merge(replaced('record message_id agent ts tool command path detail nested source line')) +
        preferred('fact_calls', (row) => `${row}.nested, ${row}.agent IS NOT NULL, ${row}.ts`),
    }),
    results: new Inserter(db, 'fact_results', results, {
      leading: located,
      conflict:
        merge(replaced('ts cwd ending detail nested source line')) +
        preferred('fact_results', (row) => `${row}.nested, ${row}.detail IS NULL, ${row}.ts`),
    }),
    backupFiles: new Inserter(db, 'fact_backup_files', backupFiles, {
      conflict: `${merge(replaced('digest modified'))} WHERE (excluded.modified, excluded.digest) > (modified, digest)`,
    }),
  };
}

function statements(db: Database) {
  return {
    session: db.prepare(
      `INSERT INTO session_keys (session_id) VALUES (?) ON CONFLICT DO UPDATE SET stale = NOT forgotten
       RETURNING id, forgotten`,
    ),
    links: db.prepare('INSERT OR IGNORE INTO fact_links VALUES (?, ?, ?)'),
    snapshot: db
      .prepare(
        `INSERT INTO fact_snapshots (session, prompt_id, ts) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET ts = coalesce(min(ts, excluded.ts), ts, excluded.ts) RETURNING id`,
      )
      .pluck(),
    backup: db
      .prepare(
        'INSERT INTO fact_backups (session, path, name, ts) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET ts = ts RETURNING id',
      )
      .pluck(),
    entry: db.prepare('INSERT OR IGNORE INTO fact_snapshot_backups VALUES (?, ?, ?)'),
  };
}

export class FactWriter {
  private readonly into: ReturnType<typeof inserters>;
  private readonly sql: ReturnType<typeof statements>;
  private readonly forgotten: Set<unknown>;

  constructor(db: Database) {
    this.into = inserters(db);
    this.sql = statements(db);
    this.forgotten = new Set(db.prepare('SELECT record FROM forgotten_records').pluck().all());
  }

  write(sessionId: string, source: number, { links, snapshots, tables }: PackedFacts): void {
    const { id: session, forgotten } = this.sql.session.get(sessionId) as { id: number; forgotten: number };
    if (forgotten) return;
    const remembered =
      this.forgotten.size > 0 ? (id: unknown) => !this.forgotten.has(recordKey(id as string)) : undefined;
    if (links) this.sql.links.run(session, links.digest, links.bytes);
    this.into.contexts.add(tables.contexts, [session]);
    this.into.marks.add(tables.marks, [session]);
    this.into.prompts.add(tables.prompts, [session], remembered);
    this.into.responses.add(tables.responses, [session], remembered);
    this.into.calls.add(tables.calls, [session, source], remembered);
    this.into.results.add(tables.results, [session, source], remembered);
    this.into.backupFiles.add(tables.backupFiles, [session]);
    this.writeSnapshots(session, snapshots);
  }

  private writeSnapshots(session: number, snapshots: SnapshotFact[]): void {
    // Each snapshot repeats nearly all of the backups of the one before.
    const ids = new Map<string, unknown>();
    for (const { promptId, ts, backups } of snapshots) {
      const snapshot = this.sql.snapshot.get(session, promptId, ts);
      for (const backup of backups) {
        const key = `${backup.ts} ${backup.name} ${backup.path}`;
        if (!ids.has(key)) ids.set(key, this.sql.backup.get(session, backup.path, backup.name, backup.ts));
        this.sql.entry.run(session, snapshot, ids.get(key));
      }
    }
  }
}
