// A fact is what a record said, with no opinion added, so that a better analysis can start again from it.
import type { Entry } from './entry.js';

/**
 * What becomes of a column when the same fact is met again. Each rule gives the same row in whatever order the copies
 * arrive, which is what makes ingest safe to interrupt and to repeat.
 *
 * - `key`: with the session, the key columns say which fact this is.
 * - `least`: the smaller value stays. NULL is the smallest.
 * - `greatest`: the larger value stays. Any value is larger than NULL.
 * - `preferred`: the value comes from the copy that `preference` puts first.
 */
export type Merge = 'key' | 'least' | 'greatest' | 'preferred';

export type Field<Row> = keyof Row & string;

/** `Row` is what is stored, and `Decoded` what `decode` collects, where the two differ. */
export interface FactKind<Row, Decoded = Row> {
  /** A migration makes it, with a `session` column and each field in snake case. */
  table: string;
  /** Raise it when `decode` changes. The transcripts that survive are then read again, and the other facts are kept. */
  version: number;
  columns: Record<Field<Row>, Merge>;
  /** The table has an `id` column, by which derived rows refer to the fact. */
  hasId?: true;
  /** The table has a `source` column for the file. Of equal copies, the one whose file still exists is preferred. */
  hasSource?: true;
  /** SQL terms over the columns of `row`. The copy with the smaller values is preferred. */
  preference?(row: string): string[];
  /** The order in which the analysis gets the facts. It must not depend on when they were stored. */
  order: Field<Row>[];
  /** Columns that hold what people or the model wrote. If a rewritten file changes one, the old text is wiped. */
  text?: Field<Row>[];
  /**
   * For facts that a fork copies: the fields by which a copy is recognised, so that `forget` can remove it. The first
   * list names the fact itself, and any others are further names that it may go by.
   */
  knownBy?: Field<Row>[][];
  /** Adds what one record says. Throws `BadRecord` if the record is unusable. Absent for facts from other files. */
  decode?(entry: Entry, facts: Decoded[]): void;
  /** Turns what was collected from a stretch of a file into rows. */
  toRows?(facts: Decoded[]): Row[];
}
