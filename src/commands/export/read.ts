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

export interface ExportChoices {
  exportId: string;
  /** The fingerprint of the list that the dollars come from. */
  priceList: string;
  /** Nothing leaves from before this time, which may be empty, or from these sessions. */
  since: string;
  privateSessions: string[];
  showText?: ShowText;
}

/**
 * Each session with the name that its repository has for the whole team: that of its remote, or else its folder's. If
 * the folder was gone when a session was read, another session there, or the pull requests from there, may tell it.
 */
const SESSIONS = `SELECT session_id, machine, coalesce(remote_name, of_folder, of_requests, repository) AS shared_name
  FROM sessions
  LEFT JOIN (
    SELECT machine, repository, min(remote_name) AS of_folder FROM sessions
    GROUP BY 1, 2 HAVING count(DISTINCT remote_name) = 1
  ) USING (machine, repository)
  LEFT JOIN (
    SELECT machine, s.repository, min(p.repository) AS of_requests FROM pull_requests p JOIN sessions s USING (session_id)
    GROUP BY 1, 2 HAVING count(DISTINCT p.repository) = 1
  ) USING (machine, repository)
  WHERE session_id NOT IN (SELECT value FROM json_each(:private))`;

/** Only one file's rows are in memory at a time. Without `showText`, no text is even read. */
export function* readFiles(db: Database, table: ViewTable, reading: ExportChoices): Generator<FileRows> {
  const { exportId, priceList, since, privateSessions, showText } = reading;
  const columns = Object.entries(table.columns);
  const selected = columns.map(([name, column]) => `${expression(name, column, Boolean(showText))} AS "${name}"`);
  const { time, end = time } = table;
  const monthOfRow = `iif(${time} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]*', substr(${time}, 1, 7), '${UNDATED}')`;
  const statement = db.prepare(
    `WITH s AS MATERIALIZED (${SESSIONS})
     SELECT ${selected.join(', ')}
     FROM (SELECT *, ${monthOfRow} AS file_month FROM ${table.from ?? table.name} WHERE coalesce(${end}, '') >= :since) v
     JOIN s ON s.session_id = v.session_id
     ORDER BY s.machine, v.file_month, v.session_id, v.${time}`,
  );
  let file: FileRows | undefined;
  const parameters = { export_id: exportId, price_list: priceList, since, private: JSON.stringify(privateSessions) };
  for (const row of statement.iterate(parameters) as Iterable<Row>) {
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
