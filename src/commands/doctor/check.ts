import type { RecorderStatus } from '../../recorder/status.js';
import type { SettingsFile } from '../../sources/project/settings.js';
import { object } from '../../sources/records/fields.js';
import type { KeptStatus } from './kept.js';

export interface Check {
  check: string;
  status: 'risk' | 'note' | 'ok';
  message: string;
  /** Where the lines to paste belong. */
  file: string | null;
  paste: string | null;
}

/** What the checks are given. */
export interface Examined {
  /** The one that wins first. */
  files: SettingsFile[];
  userFile: string;
  environment: NodeJS.ProcessEnv;
  /** Null when the transcripts are not this user's own. */
  recorder: RecorderStatus | null;
  /** Null when this archive keeps no files. */
  kept: KeptStatus | null;
  /** The sessions that would show the Bash-first instruction, newest first. With a file, only those it applies to. */
  sessions(file?: SettingsFile): { started_at: string; bash_first: string }[];
  /** How many shell commands edited a file in the projects that a settings file applies to. */
  bashEdits(file: SettingsFile): number;
}

/** The values of a variable that Claude Code takes for "on". */
export const ON = new Set(['1', 'true', 'yes', 'on']);

/** The value of a setting, and the file that it comes from. */
export function winning({ files }: Examined, name: string) {
  const file = files.find(({ values }) => values[name] !== undefined);
  return file && { file, value: file.values[name] };
}

/** An environment variable as Claude Code sees it: the `env` of its settings comes before its own environment. */
export function variable({ files, environment }: Examined, name: string) {
  const file = files.find(({ values }) => object(values.env)[name] !== undefined);
  const raw = file ? object(file.values.env)[name] : environment[name];
  const value = raw === undefined ? undefined : String(raw).trim().toLowerCase();
  return { file, value, where: file ? `in ${file.path}` : 'in the environment' };
}

/** Members of a JSON object, for pasting between its braces. */
export const members = (settings: object): string =>
  JSON.stringify(settings, null, 2)
    .split('\n')
    .slice(1, -1)
    .map((line) => line.slice(2))
    .join('\n');
