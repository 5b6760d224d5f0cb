// Text that was deleted or replaced lingers in the file's free pages, in its log and in copies of it. The need to wipe
// it is noted in the same transaction as the removal, so a run that is stopped in between is finished by the next.
import { rmSync } from 'node:fs';
import { ALL_KINDS } from '../../sources/kinds.js';
import { columnOf } from './columns.js';
import type { Database } from './connect.js';
import { copiesOf } from './open.js';
import { dropSearchIndex } from './search-index.js';
import { clearSetting, writeSetting } from './settings.js';

/** A database browser can stay open for hours, and every run until then would wait for it. */
const WAIT_FOR_READERS_MS = 2000;

export const noteNeedToWipe = (db: Database): void => writeSetting(db, 'wipe', 'due');

/** From now on in this connection, replacing stored text calls for a wipe. That is what redacting a transcript does. */
export function watchForRedaction(db: Database): void {
  for (const [, { table, text }] of ALL_KINDS) {
    if (!text) continue;
    const replaced = text.map(columnOf).map((column) => `old.${column} <> coalesce(new.${column}, '')`);
    db.exec(
      `CREATE TEMP TRIGGER IF NOT EXISTS redacted_${table} AFTER UPDATE ON ${table} WHEN ${replaced.join(' OR ')}
       BEGIN INSERT INTO settings SELECT 'wipe', 'due' WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'wipe'); END`,
    );
  }
}

/** False if another program is still reading the old pages. The next run then tries again. */
export function wipe(db: Database): boolean {
  for (const copy of copiesOf(db.name)) rmSync(copy);
  dropSearchIndex(db);
  db.exec('PRAGMA temp_store = FILE; VACUUM');
  if (!emptyLog(db)) return false;
  clearSetting(db, 'wipe');
  return true;
}

function emptyLog(db: Database): boolean {
  const usualWait = db.pragma('busy_timeout', { simple: true });
  db.pragma(`busy_timeout = ${WAIT_FOR_READERS_MS}`);
  const isBusy = db.pragma('wal_checkpoint(TRUNCATE)', { simple: true });
  db.pragma(`busy_timeout = ${usualWait}`);
  return !isBusy;
}
