import type { Archive } from '../../archive/queries.js';

export interface ArchiveTotals {
  sessions: number;
  projects: number;
  bash_first_sessions: number;
  first_at: string | null;
  last_at: string | null;
  problems: number;
}

export const archiveTotals = (archive: Archive): ArchiveTotals =>
  archive.query<ArchiveTotals>('coverage')[0] as ArchiveTotals;
