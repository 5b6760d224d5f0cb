import type { Level, SettingsFile } from './settings.js';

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
  /** Of the projects that a file of this level applies to, the sessions in a mode and on a client in which steering would show, newest first. */
  steerable(level?: Level): { started_at: string; bash_first: string }[];
  /** The Bash edits in those projects. */
  bashEdits(level: Level): number;
}

/** Members of a JSON object, for pasting between its braces. */
export const members = (settings: object): string =>
  JSON.stringify(settings, null, 2)
    .split('\n')
    .slice(1, -1)
    .map((line) => line.slice(2))
    .join('\n');
