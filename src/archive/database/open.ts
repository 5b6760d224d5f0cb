// Opens the archive, bringing its format up to date. A file that is not ours is never written to.
import {
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../failure.js';
import { bundled } from '../../package.js';
import { connect, createPrivate, type Database, hasWal } from './connect.js';
import { isOnLocalDisk } from './drive.js';
import { withLock } from './lock.js';

/** "CCSL" */
const APPLICATION_ID = 0x4343534c;
/** Places in the file's header, and the value of `journal` that stands for a write-ahead log. */
const HEADER = { journal: 18, wal: 2, applicationId: 68 };
const MIGRATIONS = bundled('migrations');

export interface OpenArchive {
  db: Database;
  close(): void;
}

/**
 * On a local disk the database has a write-ahead log (WAL), so that readers and the writer never wait for each other.
 * That needs memory which all of them share. Anywhere else it has a rollback journal, and machines take turns.
 */
export async function openArchive(path: string, onWait: () => void): Promise<OpenArchive> {
  if (!existsSync(path)) createPrivate(path);
  const isLocal = isOnLocalDisk(path);
  const release = isLocal ? undefined : await (await import('./claim.js')).claim(realpathSync(path), 'machine', onWait);
  try {
    const db = await openUpgraded(path, isLocal, onWait);
    return {
      db,
      close: () => {
        db.close();
        release?.();
      },
    };
  } catch (error) {
    release?.();
    throw error;
  }
}

async function openUpgraded(path: string, isLocal: boolean, onWait: () => void): Promise<Database> {
  const migrations = readdirSync(MIGRATIONS).sort();
  if (!isLocal && isOursWithWal(path)) await withLock(path, onWait, () => leaveWal(path, migrations.length));
  // Read-only at first: closing a writable connection would fold someone else's write-ahead log into their file.
  const probe = connect(path, { readonly: !existsSync(`${path}-journal`) && existsSync(`${path}-wal`) });
  const version = closing(probe, () => versionOf(probe, migrations.length));
  const db = connect(path);
  try {
    if (version < migrations.length) await withLock(path, onWait, () => migrate(db, migrations, isLocal));
    // With a rollback journal, less than FULL can damage the file when the power fails.
    db.pragma(`synchronous = ${hasWal(db) ? 'NORMAL' : 'FULL'}`);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** It reads SQLite's header itself, because a connection would already need the shared memory. */
function isOursWithWal(path: string): boolean {
  const header = Buffer.alloc(100);
  const file = openSync(path, 'r');
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  return header[HEADER.journal] === HEADER.wal && header.readInt32BE(HEADER.applicationId) === APPLICATION_ID;
}

/** What the log still holds is moved into the file. */
function leaveWal(path: string, newestVersion: number): void {
  // Another run may have done it while this one waited.
  if (!isOursWithWal(path)) return;
  const db = connect(path);
  closing(db, () => {
    // A connection that has the file to itself needs no shared memory.
    db.pragma('locking_mode = EXCLUSIVE');
    versionOf(db, newestVersion);
    db.pragma('journal_mode = DELETE');
  });
  rmSync(`${path}-shm`, { force: true });
}

export const openReader = (path: string): Database => connect(path, { readonly: true });

function closing<T>(db: Database, work: () => T): T {
  try {
    return work();
  } finally {
    db.close();
  }
}

function versionOf(db: Database, newest: number): number {
  const { id, version, objects } = db
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; objects: number };
  if (id !== APPLICATION_ID && (id !== 0 || version !== 0 || objects > 0)) {
    throw new Failure(`${db.name} is another program's database. It was left as it was: name another with --db.`);
  }
  if (version > newest) {
    throw new Failure(
      `${db.name} was written by a newer ccsleuth (format ${version}; this one reads up to ${newest}). ` +
        'It was left as it was: upgrade ccsleuth.',
    );
  }
  return version;
}

function migrate(db: Database, migrations: string[], isLocal: boolean): void {
  // Another run may have done it while this one waited.
  const version = versionOf(db, migrations.length);
  if (version === migrations.length) return;
  if (version > 0) copy(db, `${db.name}.v${version}.bak`);
  else if (statSync(db.name).size === 0) chmodSync(db.name, 0o600);
  db.pragma('page_size = 8192');
  if (isLocal && version === 0) db.pragma('journal_mode = WAL');
  db.transaction(() => {
    for (const name of migrations.slice(version)) db.exec(readFileSync(join(MIGRATIONS, name), 'utf8'));
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

function copy(db: Database, path: string): void {
  rmSync(path, { force: true });
  createPrivate(path);
  try {
    db.prepare('VACUUM INTO ?').run(path);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

/** The copies that were made before migrations. */
export function copiesOf(path: string): string[] {
  const isCopy = (name: string) =>
    name.startsWith(basename(path)) && /^\.v\d+\.bak$/.test(name.slice(basename(path).length));
  return readdirSync(dirname(path))
    .filter(isCopy)
    .map((name) => join(dirname(path), name));
}
