import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../archive/queries.js';
import { folderPath } from '../../model/paths.js';
import { runChecks } from './checks.js';
import { coverageOf } from './coverage.js';
import { type Level, readSettings, type SettingsPlaces } from './settings.js';

export type DoctorReport = ReturnType<typeof doctorReport>;

export function doctorReport(
  archive: Archive,
  folders: string[],
  places: SettingsPlaces,
  environment: NodeJS.ProcessEnv,
) {
  const files = readSettings(places);
  const inProject = (level?: Level) =>
    places.project && (level === 'local' || level === 'project') ? { project: folderPath(places.project) } : undefined;
  const rows = runChecks({
    files,
    userFile: join(places.config ?? '~/.claude', 'settings.json'),
    environment,
    steerable: (level) => archive.query('steering', inProject(level)),
    bashEdits: (level) =>
      archive
        .query<{ calls: number }>('finding-counts', { ...inProject(level), rule: 'bash-edit' })
        .reduce((sum, { calls }) => sum + calls, 0),
  });
  return {
    looked_in: folders.map((path) => ({ path, exists: existsSync(path) })),
    database: { path: archive.db.name, bytes: statSync(archive.db.name).size },
    coverage: coverageOf(archive),
    problems: archive.query<{ source_file: string; source_line: number | null; problem: string }>('problems'),
    settings_files: files.map(({ level, path }) => ({ level, path })),
    rows,
    totals: { risks: rows.filter((row) => row.status === 'risk').length },
  };
}
