// Whose history each session came from.
import { realpathSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { sep } from 'node:path';
import type { Database } from './database/connect.js';
import { readSetting, writeSetting } from './database/settings.js';

export interface Label {
  machine: string;
  /** Folders or files that exist. */
  folders: string[];
}

/** The name is taken once, so that a laptop whose host name follows its network stays one machine. */
export function nameOwnMachine(db: Database): void {
  if (readSetting(db, 'machine') === null) writeSetting(db, 'machine', `${userName()}@${hostname()}`);
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container often runs under a user id that has no name.
    return String(process.getuid?.());
  }
}

/** The label stays with the folders, so sessions that appear there later get it too. */
export function applyLabel(db: Database, { machine, folders }: Label): void {
  const remember = db.prepare('INSERT OR REPLACE INTO machine_folders VALUES (:folder, :machine)');
  const relabel = db.prepare(
    `WITH files AS (SELECT id FROM sources WHERE path = :folder OR instr(path, :folder || :sep) = 1)
     UPDATE session_keys SET machine = :machine, stale = NOT forgotten
     WHERE machine IS NOT :machine AND id IN (
       SELECT session FROM fact_prompts WHERE source IN files UNION SELECT session FROM fact_calls WHERE source IN files)`,
  );
  for (const folder of folders.map((path) => realpathSync(path))) {
    remember.run({ folder, machine });
    relabel.run({ folder, machine, sep });
  }
}

/** Returns a function that gives the label of a file, or null if it is of the archive's own machine. */
export function machineFinder(db: Database): (path: string) => string | null {
  const sql = 'SELECT folder, machine FROM machine_folders ORDER BY length(folder) DESC';
  const labels = db.prepare(sql).all() as { folder: string; machine: string }[];
  return (path) => labels.find(({ folder }) => path === folder || path.startsWith(folder + sep))?.machine ?? null;
}
