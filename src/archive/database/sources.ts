// The files that were read, how far, and what was wrong with them.
import { basename } from 'node:path';
import type { Batch } from '../../sources/transcripts/read.js';
import type { Database, SqlStatement } from './connect.js';
import { watchForRedaction } from './wipe.js';

/** The size of a file that is still to be read to its end. */
export const UNFINISHED = -1;

export class SourceLog {
  private readonly now = new Date().toISOString();
  private readonly sql: Record<'current' | 'bookmark' | 'retire' | 'save' | 'clear' | 'problem', SqlStatement>;

  constructor(private readonly db: Database) {
    this.sql = {
      current: db.prepare('SELECT id, size FROM sources WHERE path = ? AND NOT gone'),
      bookmark: db.prepare('SELECT bookmark FROM sources WHERE id = ?').pluck(),
      retire: db.prepare('UPDATE sources SET gone = 1, gone_at = ? WHERE id = ?'),
      save: db
        .prepare(
          `INSERT INTO sources (path, kind, config_folder, size, modified, bookmark) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET size = excluded.size, modified = excluded.modified, bookmark = excluded.bookmark
           RETURNING id`,
        )
        .pluck(),
      clear: db.prepare('DELETE FROM problems WHERE source = ? AND line <= ?'),
      problem: db.prepare('INSERT OR IGNORE INTO problems VALUES (?, ?, ?)'),
    };
  }

  bookmarkOf(id: number): Batch['bookmark'] {
    return JSON.parse((this.sql.bookmark.get(id) as string | null) ?? 'null');
  }

  markGone(id: number): void {
    this.sql.retire.run(this.now, id);
  }

  /** Returns the source's key. */
  record({ source, fromStart, complete, bookmark, problems }: Omit<Batch, 'sessions'>): number {
    const earlier = this.sql.current.get(source.path) as { id: number; size: number } | undefined;
    if (earlier !== undefined) {
      // Reading again finds whatever is still wrong, at the lines where it is now.
      this.sql.clear.run(earlier.id, fromStart ? Number.MAX_SAFE_INTEGER : 0);
      if (fromStart && (source.kind === 'transcript' || source.kind === 'agent-meta')) {
        this.markGone(earlier.id);
        if (earlier.size !== UNFINISHED) watchForRedaction(this.db);
      }
    }
    const size = complete ? source.size : UNFINISHED;
    const id = this.sql.save.get(
      source.path,
      source.kind,
      source.configFolder,
      size,
      source.modified,
      bookmark && JSON.stringify(bookmark),
    );
    for (const { line, problem } of problems) this.sql.problem.run(id, line, problem);
    return id as number;
  }

  /** A file that was moved has had its problems found again under its new name. */
  dropMovedProblems(): void {
    type Row = { id: number; path: string; gone: number; bookmark: string | null };
    const sql = 'SELECT id, path, gone, bookmark FROM sources WHERE id IN (SELECT source FROM problems)';
    const troubled = this.db.prepare(sql).all() as Row[];
    const present = new Set(
      troubled.flatMap(({ gone, path, bookmark }) => (gone ? [] : [basename(path), bookmark ?? ''])),
    );
    for (const { id, path, gone, bookmark } of troubled) {
      if (gone && (present.has(basename(path)) || (bookmark && present.has(bookmark))))
        this.sql.clear.run(id, Number.MAX_SAFE_INTEGER);
    }
  }
}
