// When a kind of fact is new or has a new version, the transcripts that survive are read again.
import { CHECKPOINTS_VERSION } from '../../sources/claude/checkpoints.js';
import { ALL_KINDS } from '../../sources/kinds.js';
import type { Database } from '../database/connect.js';
import { readSetting, writeSetting } from '../database/settings.js';
import { UNFINISHED } from '../database/sources.js';

export function adoptFactVersions(db: Database): void {
  const versions = JSON.stringify({
    ...Object.fromEntries(ALL_KINDS.map(([name, { version }]) => [name, version])),
    checkpoints: CHECKPOINTS_VERSION,
  });
  if (readSetting(db, 'read_by') === versions) return;
  db.prepare("UPDATE sources SET size = ?, bookmark = NULL WHERE NOT gone AND kind <> 'backup'").run(UNFINISHED);
  writeSetting(db, 'read_by', versions);
}
