// Claude Code's settings files, read but never written. They can hold secrets, so no message quotes from them.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { folderPath } from '../../model/paths.js';
import { isObject, type Json } from '../records/fields.js';
import { mainWorktree } from './repository.js';

type Level = 'managed' | 'local' | 'project' | 'user';

interface Candidate {
  level: Level;
  path: string;
  /** The folder whose sessions it applies to, or null for all. */
  project: string | null;
  /** It is Claude Code's copy of the settings that an organisation keeps on Anthropic's server. */
  isFromServer?: boolean;
}

export interface SettingsFile extends Candidate {
  values: Json;
  modified: string | null;
  /** Why it could not be used. */
  problem: string | null;
}

/** What `cleanupPeriodDays` is when no file sets it. */
export const DEFAULT_CLEANUP_DAYS = 30;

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

/** The files that Claude Code uses, the one that wins first. */
export function readSettings({ managed, project, config }: SettingsPlaces): SettingsFile[] {
  const user = config && join(config, 'settings.json');
  const server = read(config ? [{ ...managedAt(join(config, 'remote-settings.json')), isFromServer: true }] : []);
  const machine = read(managed === null ? [] : managedFiles(managed).map(managedAt));
  return [
    ...server,
    ...(server.some(replacesMachine) ? machine.flatMap(variablesOnly) : machine),
    // Run from the home folder, the project's file is the user's.
    ...read(project === null ? [] : projectFiles(project).filter(({ path }) => path !== user)),
    ...read(user ? [{ level: 'user', path: user, project: null }] : []),
  ];
}

/** These say how sources combine, and are no policy of their own. */
const CONTROL_KEYS = ['managedSourcesBehavior', 'wslInheritsWindowsSettings'];

/** Only the server can ask for a merge: a lower source cannot add itself. */
const replacesMachine = ({ values }: SettingsFile): boolean =>
  values.managedSourcesBehavior !== 'merge' && Object.keys(values).some((key) => !CONTROL_KEYS.includes(key));

/** Variables come from every managed source, even one that is otherwise passed over. */
const variablesOnly = (file: SettingsFile): SettingsFile[] =>
  isObject(file.values.env) ? [{ ...file, values: { env: file.values.env } }] : [];

const read = (candidates: Candidate[]): SettingsFile[] =>
  candidates.filter(({ path }) => existsSync(path)).map(readOne);

const managedAt = (path: string): Candidate => ({ level: 'managed', path, project: null });

function managedFiles(folder: string): string[] {
  const dropIns = join(folder, 'managed-settings.d');
  const names = statSync(dropIns, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(dropIns) : [];
  const used = names.filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [
    ...used
      .sort()
      .reverse()
      .map((name) => join(dropIns, name)),
    join(folder, 'managed-settings.json'),
  ];
}

function projectFiles(folder: string): Candidate[] {
  const at = (level: Level, project: string, name: string): Candidate => ({
    level,
    path: join(project, '.claude', name),
    project: folderPath(project),
  });
  const locals = [...new Set([localSettingsFolder(folder), folder])];
  return [...locals.map((each) => at('local', each, 'settings.local.json')), at('project', folder, 'settings.json')];
}

/** The top of the repository's main checkout. On Windows, and where that is the home folder, the folder itself. */
function localSettingsFolder(start: string): string {
  let root = mainWorktree.answer(folderPath(start)) ?? start;
  while (!existsSync(join(root, '.git'))) {
    if (root === dirname(root)) return start;
    root = dirname(root);
  }
  return process.platform === 'win32' || root === homedir() ? start : root;
}

function readOne(candidate: Candidate): SettingsFile {
  const { path } = candidate;
  const unusable = (problem: string): SettingsFile => ({ ...candidate, values: {}, modified: null, problem });
  let text = '';
  try {
    text = new TextDecoder().decode(readFileSync(path));
    const values: unknown = JSON.parse(text.trim() === '' ? '{}' : text);
    if (!isObject(values)) return unusable('is not a JSON object');
    return { ...candidate, values, modified: statSync(path).mtime.toISOString(), problem: null };
  } catch (error) {
    if (!(error instanceof SyntaxError)) return unusable(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
    const position = /at position (\d+)/.exec(error.message)?.[1];
    return unusable(
      `is not valid JSON${position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : ''}`,
    );
  }
}
