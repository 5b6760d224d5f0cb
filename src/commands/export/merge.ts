// What each file of an export is to hold. Only one file's rows are in memory at a time.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Database } from '../../archive/database/connect.js';
import { compareText } from '../../collections.js';
import { EarlierExport, INDEX_COLUMNS, type Index } from './earlier.js';
import { contentOf, damagedFile, filesWithId, readTable } from './files.js';
import { fileName, isExportedFile, monthFolder } from './layout.js';
import { fromParquet, toParquet } from './parquet.js';
import type { ExportChoices, FileRows, Row } from './read.js';
import type { ExportTable, ViewTable } from './tables.js';

export interface Run extends ExportChoices {
  root: string;
  earlier: EarlierExport;
}

export async function earlierExport(db: Database, root: string, reading: ExportChoices): Promise<EarlierExport> {
  const read = (table: keyof Index) => readTable(root, table, reading.exportId, INDEX_COLUMNS[table]);
  const [sessions, prompts, turns] = [await read('sessions'), await read('prompts'), await read('turns')];
  const earlier = new EarlierExport(db, { sessions: sessions.rows, prompts: prompts.rows, turns: turns.rows }, reading);
  const [damaged] = [...sessions.damaged, ...prompts.damaged, ...turns.damaged];
  if (damaged && earlier.sessionsKept > 0) throw damagedFile(damaged);
  return earlier;
}

export interface EncodedFile extends FileRows {
  path: string;
  content: Buffer;
}

export function encoded({ root, exportId }: Run, table: ExportTable, file: FileRows): EncodedFile {
  const path = join(monthFolder(root, table.name, file.month), fileName(file.machine, exportId));
  return { ...file, path, content: toParquet(table, file.rows) };
}

/** Every file that the table is to have: the database's rows, with those of the folder that must stay. */
export async function* mergedFiles(
  run: Run,
  table: ViewTable,
  stored: Iterable<FileRows>,
): AsyncGenerator<EncodedFile> {
  const { root, exportId, earlier } = run;
  const others = new Set(filesWithId(root, table.name, exportId).filter((path) => !basename(path).startsWith('.')));
  for (const { machine, month, rows } of stored) {
    const file = encoded(run, table, { machine, month, rows: rows.filter((row) => !earlier.replaces(row)) });
    const old = others.delete(file.path) ? contentOf(file.path) : undefined;
    const kept = old && !old.equals(file.content) ? await keptRows(run, table, old) : [];
    // A damaged file is written anew only if nothing suggests that the folder knew more than the database.
    if (!kept && earlier.sessionsKept > 0) throw damagedFile(file.path);
    if (kept?.length) yield encoded(run, table, { machine, month, rows: inOrder(table, [...kept, ...file.rows]) });
    else if (file.rows.length > 0) yield file;
  }
  for (const path of others) {
    const kept = await keptRows(run, table, readFileSync(path));
    if (!kept && isExportedFile(path)) throw damagedFile(path);
    if (!kept?.[0]) continue;
    const { machine, month } = kept[0];
    yield { machine: String(machine), month: String(month), rows: kept, path, content: toParquet(table, kept) };
  }
}

/** Their text is treated as that of this run's own rows. Undefined if the file is damaged. */
async function keptRows({ earlier, showText }: Run, table: ExportTable, content: Buffer): Promise<Row[] | undefined> {
  const texts = Object.keys(table.columns).filter((name) => table.columns[name]?.isText);
  const kept = (await fromParquet(content))?.filter((row) => earlier.keeps(row));
  for (const row of kept ?? []) for (const name of texts) row[name] &&= showText?.(String(row[name])) ?? null;
  return kept;
}

/** So that the same rows give the same file, whichever side each came from. */
function inOrder({ time }: ViewTable, rows: Row[]): Row[] {
  const key = (row: Row) => `${row.session_id} ${row[time]}`;
  return rows.sort((a, b) => compareText(key(a), key(b)));
}
