import type { QueryResult } from '../sql/rows.js';

/** DuckDB or Trino, with the views of views.ts. */
export interface Engine {
  name: 'duckdb' | 'trino';
  /** Takes only a statement that reads. */
  query(sql: string): Promise<QueryResult>;
  /** The name of a view, such that no table of a WITH can hide it. */
  qualify(name: string): string;
  /** What to say when the views are empty. */
  whenEmpty: string;
  close(): void;
}

export const READ_ONLY = 'team is read-only: --sql takes one query, such as a SELECT.';

export const sqlString = (text: string): string => `'${text.replaceAll("'", "''")}'`;
