// Claude Code's settings files, read but never written. They can hold secrets, so no message quotes from them.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type Json } from '../../sources/fields.js';

export type Level = 'managed' | 'local' | 'project' | 'user';

export interface SettingsFile {
  level: Level;
  path: string;
  values: Json;
  modified: string | null;
  /** Why it could not be used. */
  problem: string | null;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export const defaultManagedFolder = (): string => MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code';

export interface SettingsPlaces {
  managed: string | null;
  project: string | null;
  /** Null when only transcripts were named. */
  config: string | null;
}

/** The files that exist, the one that wins first. */
export function readSettings({ managed, project, config }: SettingsPlaces): SettingsFile[] {
  const user = config && join(config, 'settings.json');
  const inProject = (name: string) => (project === null ? [] : [join(project, '.claude', name)]);
  const candidates: [Level, string[]][] = [
    ['managed', managed === null ? [] : managedFiles(managed)],
    ['local', inProject('settings.local.json')],
    // Run from the home folder, the project's file is the user's.
    ['project', inProject('settings.json').filter((path) => path !== user)],
    ['user', user ? [user] : []],
  ];
  return candidates.flatMap(([level, paths]) => paths.filter(existsSync).map((path) => readOne(level, path)));
}

function managedFiles(folder: string): string[] {
  const dropIns = join(folder, 'managed-settings.d');
  const names = existsSync(dropIns) ? readdirSync(dropIns).filter((name) => name.endsWith('.json')) : [];
  return [
    ...names
      .sort()
      .reverse()
      .map((name) => join(dropIns, name)),
    join(folder, 'managed-settings.json'),
  ];
}

function readOne(level: Level, path: string): SettingsFile {
  const unusable = (problem: string): SettingsFile => ({ level, path, values: {}, modified: null, problem });
  let text = '';
  try {
    text = new TextDecoder().decode(readFileSync(path));
    const values: unknown = JSON.parse(text.trim() === '' ? '{}' : text);
    if (!isObject(values)) return unusable('is not a JSON object');
    return { level, path, values, modified: statSync(path).mtime.toISOString(), problem: null };
  } catch (error) {
    if (!(error instanceof SyntaxError)) return unusable(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
    const position = /at position (\d+)/.exec(error.message)?.[1];
    return unusable(
      `is not valid JSON${position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : ''}`,
    );
  }
}
