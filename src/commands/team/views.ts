// The views over many exports, in SQL that DuckDB and Trino both run. Each engine supplies TABLE_files, the rows as
// they were exported, and TABLE_sizes, the path and size of each file. These views leave out the second copy of
// whatever two exports hold.
import { type ExportTable, TABLES } from '../export/tables.js';

/** Gives a table's or a view's full name. */
export type Qualify = (name: string) => string;

export const columnList = (table: ExportTable, prefix = ''): string =>
  Object.keys(table.columns)
    .map((name) => `${prefix}"${name}"`)
    .join(', ');

/** Of each session or prompt that several exports hold, every copy but the one with the most turns. */
const extraCopiesIn = (files: string, id: string) => `SELECT export_id, machine, id FROM (
  SELECT export_id, machine, ${id} AS id,
    row_number() OVER (PARTITION BY ${id} ORDER BY turns DESC, machine, export_id) AS place
  FROM ${files}
  WHERE ${id} IN (SELECT ${id} FROM ${files} GROUP BY 1 HAVING count(*) > 1)
) copies WHERE place > 1`;

export const extraCopies = (qualify: Qualify): string =>
  `${extraCopiesIn(qualify('sessions_files'), 'session_id')}
UNION ALL
${extraCopiesIn(qualify('prompts_files'), 'prompt_id')}`;

/**
 * A row goes by its prompt where it has one. That is right also when each machine took a shared session further, or
 * when one holds a fork that repeats the prompts of a session on the other.
 */
export function withoutCopies(table: ExportTable, qualify: Qualify, files = qualify(`${table.name}_files`)): string {
  const rows = `SELECT ${columnList(table, 'x.')}\nFROM ${files} x`;
  if (!('session_id' in table.columns)) return rows;
  const id = 'prompt_id' in table.columns ? 'coalesce(x.prompt_id, x.session_id)' : 'x.session_id';
  return `${rows}
LEFT JOIN ${qualify('extra_copies')} e ON e.id = ${id} AND e.export_id = x.export_id AND e.machine = x.machine
WHERE e.id IS NULL`;
}

/** They need `extra_copies` to exist. */
export const createViews = (qualify: Qualify): string[] =>
  TABLES.map((table) => `CREATE OR REPLACE VIEW ${qualify(table.name)} AS\n${withoutCopies(table, qualify)}`);
