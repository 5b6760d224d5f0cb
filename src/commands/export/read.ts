// The archive's rows, cut into the files of an export.
import { randomBytes } from 'node:crypto';
import type { Database } from '../../archive/database/connect.js';
import { UNDATED } from './layout.js';
import type { ExportColumn, ViewTable } from './tables.js';

export type Row = Record<string, string | number | bigint | null>;

export interface FileRows {
  machine: string;
  month: string;
  rows: Row[];
}

/** Is given each text that is to leave, and may mask it. */
export type ShowText = (text: string) => string;

/**
 * What marks an archive's files as its own. It is not the machine's label, since two machines can have one label, and
 * a new archive on the same machine need not take on the files of the old one.
 */
export function exportIdOf(db: Database): string {
  db.prepare("INSERT OR IGNORE INTO settings VALUES ('export_id', ?)").run(randomBytes(8).toString('hex'));
  return db.prepare("SELECT value FROM settings WHERE name = 'export_id'").pluck().get() as string;
}

/** Only one file's rows are in memory at a time. Without `showText`, no text is even read. */
export function* readFiles(db: Database, table: ViewTable, exportId: string, showText?: ShowText): Generator<FileRows> {
  const columns = Object.entries(table.columns);
  const selected = columns.map(([name, column]) => `${expression(name, column, Boolean(showText))} AS "${name}"`);
  const { time } = table;
  const monthOfRow = `iif(${time} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]*', substr(${time}, 1, 7), '${UNDATED}')`;
  const statement = db.prepare(
    `SELECT ${selected.join(', ')}
     FROM (SELECT *, ${monthOfRow} AS file_month FROM ${table.from ?? table.name}) v
     JOIN sessions s ON s.session_id = v.session_id
     ORDER BY s.machine, v.file_month, v.session_id, v.${time}`,
  );
  let file: FileRows | undefined;
  for (const row of statement.iterate({ export_id: exportId }) as Iterable<Row>) {
    const { machine, month } = row as { machine: string; month: string };
    if (file?.machine !== machine || file.month !== month) {
      if (file) yield file;
      file = { machine, month, rows: [] };
    }
    for (const [name, { isText, clean }] of columns) {
      const prepare = isText ? showText : clean;
      if (prepare && row[name] !== null) row[name] = prepare(String(row[name]));
    }
    file.rows.push(row);
  }
  if (file) yield file;
}

function expression(name: string, { type, isText, sql = `v.${name}` }: ExportColumn, withText: boolean): string {
  if (isText && !withText) return 'NULL';
  return type === 'BIGINT' ? `CAST(${sql} AS INTEGER)` : sql;
}
