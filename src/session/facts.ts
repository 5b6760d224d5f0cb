import type { MarkKind } from '../sources/claude/marks.js';
import type { KindName, RowOf } from '../sources/kinds.js';

/** A fact with the key of its row. */
export type Stored<Fact> = Fact & { id: number };

/** A fact with the key of the file that it was read from. */
export type Sourced<Fact> = Fact & { source: number };

export interface StoredCheckpoints {
  snapshots: { id: number; promptId: string; ts: string | null }[];
  /** `name` is '' when the file did not exist, and `digest` is null if the backup's file was never seen. */
  backups: {
    id: number;
    path: string;
    realParentDir: string | null;
    name: string;
    ts: string;
    digest: string | null;
  }[];
  /** Pairs of a snapshot's and a backup's id. */
  entries: [number, number][];
}

/** The kinds whose `id` or `source` the analysis uses. */
interface RowsWithKeys {
  prompts: Sourced<Stored<RowOf<'prompts'>>>[];
  responses: Stored<RowOf<'responses'>>[];
  calls: Sourced<Stored<RowOf<'calls'>>>[];
  results: Sourced<RowOf<'results'>>[];
  secrets: Sourced<RowOf<'secrets'>>[];
}

type Rows = RowsWithKeys & { [Name in Exclude<KindName, keyof RowsWithKeys>]: RowOf<Name>[] };

/** All the facts of one session, its copies of shared records included. Each list is in the order that its kind sets. */
export type SessionFacts = Rows & {
  key: number;
  sessionId: string;
  machine: string;
  /** When the archive first read it. Derived rows must not depend on that. */
  firstRead: string;
  /** The path of a transcript that holds its calls, which shows the config folder that it came from. */
  transcript: string | null;
  checkpoints: StoredCheckpoints;
};

/** In the order in which they were last said. */
export const marksOf = (facts: SessionFacts, kind: MarkKind): string[] =>
  facts.marks.filter((mark) => mark.kind === kind).map((mark) => mark.value);
