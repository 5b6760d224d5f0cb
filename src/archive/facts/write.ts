// Every write here can be repeated, and in any order, with the same result. That is what makes ingest safe to
// interrupt, and copies of a file harmless.
import { ALL_KINDS, type AnyKind, type KindName } from '../../sources/kinds.js';
import { Inserter, type Packed } from '../database/columns.js';
import type { Database, SqlStatement } from '../database/connect.js';
import { snapshotWriter } from './checkpoints.js';
import { conflictClause } from './merge.js';
import { namesOf } from './names.js';
import type { PackedFacts } from './pack.js';

/** The file that facts come from. */
interface Origin {
  id: number;
  machine: string | null;
  readAt: string;
}

export class FactWriter {
  private readonly inserters = new Map<KindName, Inserter>();
  private readonly touchSession: SqlStatement;
  private readonly writeSnapshots: ReturnType<typeof snapshotWriter>;
  private readonly forgotten: Set<unknown>;

  constructor(db: Database) {
    for (const [name, kind] of ALL_KINDS) {
      const leading = kind.hasSource ? ['session', 'source'] : ['session'];
      const conflict = conflictClause(kind);
      this.inserters.set(name, new Inserter(db, kind.table, Object.keys(kind.columns), { leading, conflict }));
    }
    this.touchSession = db.prepare(
      `INSERT INTO session_keys (session_id, machine, first_read) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET stale = NOT forgotten, machine = coalesce(machine, excluded.machine)
       RETURNING id, forgotten`,
    );
    this.writeSnapshots = snapshotWriter(db);
    this.forgotten = new Set(db.prepare('SELECT record FROM forgotten_records').pluck().all());
  }

  /** Stores what a file said about a session, and notes that the session must be derived again. */
  write(sessionId: string, source: Origin, facts: PackedFacts): void {
    const { id, forgotten } = this.touchSession.get(sessionId, source.machine, source.readAt) as {
      id: number;
      forgotten: number;
    };
    if (!forgotten) this.add(id, facts, source.id);
  }

  add(session: number, { tables, snapshots }: PackedFacts, source?: number): void {
    for (const [name, kind] of ALL_KINDS) {
      const rows = tables[name];
      if (!rows) continue;
      const leading = kind.hasSource ? [session, source] : [session];
      this.inserters.get(name)?.add(this.withoutForgotten(kind, rows), leading);
    }
    this.writeSnapshots(session, snapshots);
  }

  private withoutForgotten(kind: AnyKind, rows: Packed): Packed {
    if (this.forgotten.size === 0 || !kind.knownBy) return rows;
    const fields = Object.keys(kind.columns);
    const kept: Packed = [];
    for (let start = 0; start < rows.length; start += fields.length) {
      const row = rows.slice(start, start + fields.length);
      const names = namesOf(kind, (field) => row[fields.indexOf(field)]);
      if (!names.some((name) => this.forgotten.has(name))) kept.push(...row);
    }
    return kept;
  }
}
