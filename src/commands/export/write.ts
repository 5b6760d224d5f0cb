// Brings one archive's files in a shared folder up to date, and touches no others.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { extent, sum } from 'd3-array';
import type { Database } from '../../archive/connect.js';
import { groupBy } from '../../collections.js';
import { Failure } from '../../failure.js';
import { VERSION } from '../../package.js';
import { fileName, filesOf, monthFolder, tableFolder, UNDATED } from './layout.js';
import { toParquet } from './parquet.js';
import { exportIdOf, type FileRows, type Row, readFiles, type ShowText } from './read.js';
import { EXPORTS, type Table, VIEW_TABLES, type ViewTable } from './tables.js';

interface FileCounts {
  files: number;
  bytes: number;
  files_written: number;
  files_removed: number;
}

type TableSummary = FileCounts & { table: string; rows: number };

export interface Exported {
  export_id: string;
  machines: string[];
  rows: TableSummary[];
  totals: FileCounts;
}

export function writeExport(db: Database, root: string, showText?: ShowText): Exported {
  try {
    return writeTables(db, root, showText);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new Failure(`Cannot export to ${root}: ${message}. No file was left half written; export again to finish.`);
  }
}

function writeTables(db: Database, root: string, showText?: ShowText): Exported {
  const exportId = exportIdOf(db);
  const stamp = { export_id: exportId, exported_at: new Date().toISOString(), ccsleuth_version: VERSION };
  const listed: Row[] = [];
  const rows = VIEW_TABLES.map((table) =>
    writeTable(root, table, exportId, readFiles(db, table, exportId, showText), (file, bytes) => {
      listed.push({ ...stamp, ...listing(table, file), file_bytes: bytes });
    }),
  );
  // The lists are written last, so that a run that stops half way shows as incomplete.
  const byMachine = groupBy(listed, (row) => String(row.machine));
  const lists = [...byMachine].map(([machine, own]) => ({ machine, month: UNDATED, rows: own }));
  rows.push(writeTable(root, EXPORTS, exportId, lists));
  const total = (key: keyof Exported['totals']) => sum(rows, (row) => row[key]);
  return {
    export_id: exportId,
    machines: [...byMachine.keys()],
    rows,
    totals: {
      files: total('files'),
      bytes: total('bytes'),
      files_written: total('files_written'),
      files_removed: total('files_removed'),
    },
  };
}

/** What the table `exports` says of one file. */
function listing(table: ViewTable, { machine, month, rows }: FileRows): Row {
  const [first_at = null, last_at = null] = extent(rows, (row) => row[table.time] as string | null);
  return {
    machine,
    month: UNDATED,
    file_table: table.name,
    file_month: month,
    file_rows: rows.length,
    first_at,
    last_at,
  };
}

function writeTable(
  root: string,
  table: Table,
  exportId: string,
  files: Iterable<FileRows>,
  onFile?: (file: FileRows, bytes: number) => void,
): TableSummary {
  const summary = { table: table.name, rows: 0, files: 0, bytes: 0, files_written: 0, files_removed: 0 };
  const current = new Set<string>();
  // Trino declares a table only over a folder that exists.
  mkdirSync(tableFolder(root, table.name), { recursive: true });
  for (const file of files) {
    const path = join(monthFolder(root, table.name, file.month), fileName(file.machine, exportId));
    const content = toParquet(table, file.rows);
    if (replaceIfChanged(path, content)) summary.files_written++;
    current.add(path);
    onFile?.(file, content.length);
    summary.rows += file.rows.length;
    summary.files++;
    summary.bytes += content.length;
  }
  // These hold sessions that were since forgotten or given another label, or are left from a run that was killed.
  for (const path of filesOf(root, table.name)) {
    if (!basename(path).includes(`.${exportId}`) || current.has(path)) continue;
    rmSync(path, { force: true });
    summary.files_removed++;
  }
  return summary;
}

/** A reader sees the old file or the new one, never a part. A file that is the same is left, so it is not synced again. */
function replaceIfChanged(path: string, content: Buffer): boolean {
  if (existsSync(path) && readFileSync(path).equals(content)) return false;
  const temporary = join(dirname(path), `.${basename(path)}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  // Others can write to a shared folder: create the file anew, so as never to write through a link left under this name.
  rmSync(temporary, { force: true });
  try {
    writeFileSync(temporary, content, { flag: 'wx', flush: true });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
  return true;
}
