import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../archive/queries.js';
import type { Places } from '../../invocation/places.js';
import type { RecorderStatus } from '../../recorder/status.js';
import { readSettings, type SettingsFile, type SettingsPlaces } from '../../sources/project/settings.js';
import { archiveTotals } from './archive-totals.js';
import { runChecks } from './checks.js';
import { keptStatus } from './kept.js';

export type DoctorReport = ReturnType<typeof doctorReport>;

export function doctorReport(
  archive: Archive,
  archivePlaces: Places,
  places: SettingsPlaces,
  environment: NodeJS.ProcessEnv,
  recorder: RecorderStatus | null,
) {
  const { folders, database } = archivePlaces;
  const kept = keptStatus(archivePlaces);
  const files = readSettings(places);
  const inProject = (file?: SettingsFile) => (file?.project ? { project: file.project } : undefined);
  const rows = runChecks({
    files,
    userFile: join(places.config ?? '~/.claude', 'settings.json'),
    environment,
    recorder,
    kept,
    sessions: (file) => archive.query('steering', inProject(file)),
    bashEdits: (file) =>
      archive
        .query<{ calls: number }>('finding-counts', { ...inProject(file), rule: 'bash-edit' })
        .reduce((sum, { calls }) => sum + calls, 0),
  });
  return {
    looked_in: folders.map((path) => ({ path, exists: existsSync(path) })),
    database: { path: database, bytes: statSync(archive.db.name).size },
    kept,
    coverage: archiveTotals(archive),
    problems: archive.query<{ source_file: string | null; source_line: number | null; problem: string }>('problems'),
    settings_files: files.map(({ level, path }) => ({ level, path })),
    rows,
    totals: { risks: rows.filter((row) => row.status === 'risk').length },
  };
}
