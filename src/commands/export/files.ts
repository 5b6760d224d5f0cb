// The files in a shared folder that carry one export id.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../failure.js';
import { whenReleased } from '../../held-open.js';
import { filesOf, isExportedFile } from './layout.js';
import { fromParquet } from './parquet.js';
import type { Row } from './read.js';

/** With what a killed run left half written, and a sync tool's conflicted copies. */
export const filesWithId = (root: string, table: string, exportId: string): string[] =>
  filesOf(root, table).filter((path) => basename(path).includes(`.${exportId}`));

export const contentOf = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

/** All the rows that a reader would count, and the files that it could not read. */
export async function readTable(root: string, table: string, exportId: string, columns?: string[]) {
  const files: Row[][] = [];
  const damaged: string[] = [];
  for (const path of filesWithId(root, table, exportId).filter(isExportedFile)) {
    const rows = await fromParquet(readFileSync(path), columns);
    if (rows) files.push(rows);
    else damaged.push(path);
  }
  return { rows: files.flat(), damaged };
}

export const damagedFile = (path: string): Failure =>
  new Failure(
    `${path} is damaged, and may hold sessions that this database lacks. It was left as it was.\n` +
      'If it is still being copied, try again. Otherwise restore it or delete it, and export again.',
  );

/** A reader sees the old file or the new one, never a part. */
export function replaceFile(path: string, content: Buffer): void {
  const temporary = join(dirname(path), `.${basename(path)}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  // Others can write to a shared folder: create the file anew, so as never to write through a link left under this name.
  rmSync(temporary, { force: true });
  try {
    writeFileSync(temporary, content, { flag: 'wx', flush: true });
    whenReleased(path, () => renameSync(temporary, path));
  } finally {
    rmSync(temporary, { force: true });
  }
}
