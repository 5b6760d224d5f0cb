// Where an export's files go: DIR/v1/TABLE/month=2026-11/MACHINE.EXPORT.parquet.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

export const LAYOUT = 'v1';

const LONGEST_NAME = 40;

/**
 * How the name of every exported file ends, as a pattern that JavaScript and Trino both read. A sync tool's
 * "conflicted copy" of a file does not match, and so is not counted a second time.
 */
export const FILE_ENDING = '[.][0-9a-f]{16}[.]parquet$';

/** Whether readers count the file. They pass over hidden ones, such as the `._` files of macOS on a network drive. */
export const isExportedFile = (path: string): boolean =>
  new RegExp(FILE_ENDING).test(path) && !/^[._]/.test(basename(path));

/** The month of rows that belong to none. */
export const UNDATED = 'undated';

export const tableFolder = (root: string, table: string): string => join(root, LAYOUT, table);

/** Query engines know this form of name, and skip the months that a query does not ask for. */
export const monthFolder = (root: string, table: string, month: string): string =>
  join(tableFolder(root, table), `month=${month}`);

/**
 * The label is cut down to what every file system takes, with a hash to keep such names apart. It starts with a letter
 * or digit, because query engines pass over names that start with a dot or an underscore.
 */
export function fileName(machine: string, exportId: string): string {
  const readable = machine.match(/[a-z0-9]+/gi)?.join('-') ?? 'machine';
  const hash = createHash('sha256').update(machine).digest('hex').slice(0, 8);
  return `${readable.slice(0, LONGEST_NAME)}-${hash}.${exportId}.parquet`;
}

/** Every file in a table's month folders, whoever wrote it. */
export function filesOf(root: string, table: string): string[] {
  const folder = tableFolder(root, table);
  // A sync tool may leave out the folder of a table that has no rows.
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => /^month=[\w-]+$/.test(name))
    .flatMap((month) => readdirSync(join(folder, month)).map((name) => join(folder, month, name)));
}
