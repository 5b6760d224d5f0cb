// --out must never replace evidence. A file is judged by what it is, since a link can give it any name.
import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { attempt } from '../attempt.js';
import { Failure, UsageError } from '../failure.js';
import { findSources } from '../sources/transcripts/find.js';
import { type Places, sourceRoots } from './places.js';
import { realPath } from './real-path.js';

const HEAD_BYTES = 256 * 1024;
const SQLITE_HEADER = 'SQLite format 3\0';
const PARQUET_HEADER = 'PAR1';
const SIDE_FILE_ENDINGS = ['-wal', '-shm', '-journal', '-lock'];
const SETTINGS_FILES = ['settings.json', 'settings.local.json'];
const TRANSCRIPT_ENDING = /\.(?:jsonl|ndjson|jsonl\.gz|ndjson\.gz|json\.gz)$/i;
/** Keys that Claude Code's records have and ccsleuth's reports do not. */
const RECORD_KEY = /"(?:sessionId|uuid|parentUuid|leafUuid)"\s*:/;
const JSON_REPORT_START = /^(?:\{\n {2}"|\[\n {2}\{\n|\[\]\n$)/;

/**
 * Call this before the database is opened. It may read the start of the file, and closing a file drops every lock
 * that the process holds on it.
 */
export function refuseToOverwrite(path: string, places: Places): void {
  let what: string | null;
  try {
    what = evidenceAt(path, places);
  } catch (error) {
    throw cannotWrite(error);
  }
  if (what) throw new UsageError(`--out ${path} would overwrite ${what}. Name another file.`);
}

export function writeOutFile(path: string, content: string | Uint8Array): void {
  try {
    // The mode below applies only to a new file. One that cannot be changed is another user's, or on a drive with none.
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) attempt(() => chmodSync(path, 0o600));
    writeFileSync(path, content, { mode: 0o600 });
  } catch (error) {
    throw cannotWrite(error);
  }
}

const cannotWrite = (error: unknown) => new Failure(`Cannot write --out: ${(error as Error).message}`);

/** What the file is, in the words of the refusal, or null when it may be replaced. */
function evidenceAt(path: string, places: Places): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Pipes and devices, such as /dev/stdout, store nothing.
  if (stats && !stats.isFile()) return null;
  const real = realPath(path);
  const database = realPath(places.database);
  const ownFiles = [database, ...SIDE_FILE_ENDINGS.map((ending) => database + ending)];
  if (ownFiles.includes(real)) return 'the database';
  if (isSideFile(real)) return 'a file that belongs to a database';
  if (!stats) return null;

  const isThisFile = (other: string) => existsSync(other) && isSameFile(stats, statSync(other));
  if (ownFiles.some(isThisFile)) return 'the database';
  if (places.prices && isThisFile(places.prices)) return 'the price list';
  if (places.folders.some((folder) => SETTINGS_FILES.some((name) => isThisFile(join(folder, name)))))
    return "Claude Code's settings";
  if (isSameFile(stats, fstatSync(0))) return 'the file on stdin';
  if (dirname(real).startsWith(realPath(places.data) + sep)) return "a part of ccsleuth's own store";
  if (basename(dirname(dirname(real))) === 'file-history') return "one of Claude Code's backups";
  if (basename(dirname(real)) === 'tool-results') return 'a tool result that Claude Code saved';

  const head = headOf(real);
  if (head.startsWith(SQLITE_HEADER)) return 'a database';
  if (head.startsWith(PARQUET_HEADER)) return 'a Parquet file, such as an export';
  if (/^(?:\ufeff)?\s*[{[]/.test(head) && RECORD_KEY.test(head)) return 'a transcript';
  const input = findSources(sourceRoots(places)).find(
    (source) => source.size === stats.size && isThisFile(source.path),
  );
  if (input?.kind === 'backup') return "one of Claude Code's backups";
  // An earlier report that was written into a --dir folder is found there like a transcript, but may be replaced.
  if (JSON_REPORT_START.test(head)) return null;
  // A transcript that is compressed or damaged cannot be told by its first bytes.
  return input || (stats.size > 0 && TRANSCRIPT_ENDING.test(real)) ? 'a transcript' : null;
}

const isSameFile = (a: Stats, b: Stats): boolean => a.dev === b.dev && a.ino === b.ino;

/** SQLite would take even a new file of such a name for its own. */
function isSideFile(path: string): boolean {
  const ending = SIDE_FILE_ENDINGS.find((candidate) => path.endsWith(candidate));
  if (!ending) return false;
  const main = path.slice(0, -ending.length);
  return Boolean(statSync(main, { throwIfNoEntry: false })?.isFile()) && headOf(main).startsWith(SQLITE_HEADER);
}

function headOf(path: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    return head.toString('utf8', 0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}
