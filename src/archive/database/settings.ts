// What the archive remembers about itself.
import type { Database } from './connect.js';

export type SettingName =
  | 'derived_by' // the analysis that made the derived tables
  | 'priced_by' // the prices in them
  | 'read_by' // the versions of the kinds of fact when the transcripts were read
  | 'kept_read_by' // the same, for the kept copies of transcripts that have gone
  | 'reading_since' // when the reading began that is not finished yet
  | 'machine' // the label of sessions that have no other
  | 'wipe'; // set while text that was removed may still lie in the file

export function readSetting(db: Database, name: SettingName): string | null {
  return (db.prepare('SELECT value FROM settings WHERE name = ?').pluck().get(name) as string | undefined) ?? null;
}

export function writeSetting(db: Database, name: SettingName, value: string): void {
  db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, value);
}

export function clearSetting(db: Database, name: SettingName): void {
  db.prepare('DELETE FROM settings WHERE name = ?').run(name);
}
