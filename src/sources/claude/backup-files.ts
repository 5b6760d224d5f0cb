// The files under file-history/, of which only a digest is kept.
import type { FactKind } from '../records/fact-kind.js';

export interface BackupFileFact {
  name: string;
  digest: string;
  modified: number;
}

export const backupFiles: FactKind<BackupFileFact> = {
  table: 'fact_backup_files',
  version: 1,
  columns: { name: 'key', digest: 'preferred', modified: 'preferred' },
  preference: (row) => [`-${row}.modified`, `${row}.digest`],
  order: ['name'],
};
