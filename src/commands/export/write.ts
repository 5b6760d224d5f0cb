// Brings one archive's files in a shared folder up to date, and touches no others.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { extent, sum } from 'd3-array';
import { claim } from '../../archive/database/claim.js';
import type { Database } from '../../archive/database/connect.js';
import { groupBy } from '../../collections.js';
import { Failure } from '../../failure.js';
import { whenReleased } from '../../held-open.js';
import { VERSION } from '../../package.js';
import { contentOf, filesWithId, readTable, replaceFile } from './files.js';
import { isExportedFile, LAYOUT, tableFolder, UNDATED } from './layout.js';
import { type EncodedFile, earlierExport, encoded, mergedFiles, type Run } from './merge.js';
import { type ExportChoices, exportIdOf, type FileRows, type Row, readFiles } from './read.js';
import { EXPORTS, type ExportTable, VIEW_TABLES, type ViewTable } from './tables.js';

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
  totals: FileCounts & { sessions_kept: number };
}

export async function writeExport(
  db: Database,
  root: string,
  onWait: () => void,
  choices: Omit<ExportChoices, 'exportId'>,
): Promise<Exported> {
  const exportId = exportIdOf(db);
  const reading = { ...choices, exportId };
  let release: (() => void) | undefined;
  try {
    mkdirSync(join(root, LAYOUT), { recursive: true });
    // A copy of the database may be exporting to the same files at this moment.
    release = await claim(join(root, LAYOUT, exportId), 'run', onWait);
    return await writeTables(db, { ...reading, root, earlier: await earlierExport(db, root, reading) });
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new Failure(`Cannot export to ${root}: ${message}. No file was left half written; export again to finish.`);
  } finally {
    release?.();
  }
}

async function writeTables(db: Database, run: Run): Promise<Exported> {
  const { exportId, earlier } = run;
  const stampOf = await stamper(db, run);
  const listed: Row[] = [];
  const rows: TableSummary[] = [];
  for (const table of VIEW_TABLES) {
    const list = (file: FileRows, bytes: number) =>
      listed.push({ ...stampOf(file.machine), ...listing(table, file), export_id: exportId, file_bytes: bytes });
    rows.push(await writeTable(run, table, mergedFiles(run, table, readFiles(db, table, run)), list));
  }
  // The lists are written last, so that a run that stops half way shows as incomplete.
  const byMachine = groupBy(listed, (row) => String(row.machine));
  const lists = [...byMachine].map(([machine, own]) => encoded(run, EXPORTS, { machine, month: UNDATED, rows: own }));
  rows.push(await writeTable(run, EXPORTS, lists));
  const total = (key: keyof FileCounts) => sum(rows, (row) => row[key]);
  return {
    export_id: exportId,
    machines: [...byMachine.keys()],
    rows,
    totals: {
      files: total('files'),
      bytes: total('bytes'),
      files_written: total('files_written'),
      files_removed: total('files_removed'),
      sessions_kept: earlier.sessionsKept,
    },
  };
}

/** Returns a function that says when a machine last exported. This run speaks only for those in the database. */
async function stamper(db: Database, { root, exportId }: Run): Promise<(machine: string) => Row> {
  const now = { exported_at: new Date().toISOString(), ccsleuth_version: VERSION };
  const own = new Set(db.prepare('SELECT DISTINCT machine FROM sessions').pluck().all());
  const { rows } = await readTable(root, EXPORTS.name, exportId, ['machine', ...Object.keys(now)]);
  return (machine) => (own.has(machine) ? now : (rows.find((row) => row.machine === machine) ?? now));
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

/** Leaves the table with these files and no others of this export's. */
async function writeTable(
  { root, exportId }: Run,
  table: ExportTable,
  files: AsyncIterable<EncodedFile> | EncodedFile[],
  onFile?: (file: FileRows, bytes: number) => void,
): Promise<TableSummary> {
  const summary = { table: table.name, rows: 0, files: 0, bytes: 0, files_written: 0, files_removed: 0 };
  const current = new Set<string>();
  // Trino declares a table only over a folder that exists.
  mkdirSync(tableFolder(root, table.name), { recursive: true });
  for await (const file of files) {
    const { path, content } = file;
    // A file that is the same is left, so it is not synced again.
    if (!contentOf(path)?.equals(content)) {
      replaceFile(path, content);
      summary.files_written++;
    }
    current.add(path);
    // A conflicted copy stays while it holds rows that the database lacks, but no reader counts it.
    if (!isExportedFile(path)) continue;
    onFile?.(file, content.length);
    summary.rows += file.rows.length;
    summary.files++;
    summary.bytes += content.length;
  }
  // These hold sessions that were since forgotten, made private or given another label, or are left from a run that was killed.
  for (const path of filesWithId(root, table.name, exportId)) {
    if (current.has(path)) continue;
    whenReleased(path, () => rmSync(path, { force: true }));
    summary.files_removed++;
  }
  return summary;
}
