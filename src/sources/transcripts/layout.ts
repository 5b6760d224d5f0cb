// What a file's place in Claude Code's config folder says about it.
import { basename, dirname } from 'node:path';

export const SAVED_RESULTS = 'tool-results';
const IN_SESSION_FOLDER = /^(.*?)[\\/](?:subagents|tool-results)[\\/]/s;

export const isBackup = (path: string): boolean => basename(path).includes('@v');
export const isSavedResult = (path: string): boolean => /[\\/]tool-results[\\/]/.test(path);
export const isTranscript = (path: string): boolean => basename(path).includes('.jsonl') && !isSavedResult(path);

/** The folder that is named after the file's session. For a transcript it lies beside it, and may not exist. */
export function sessionFolderOf(path: string): string {
  if (isBackup(path)) return dirname(path);
  return IN_SESSION_FOLDER.exec(path)?.[1] ?? path.replace(/\.(?<=[\\/][^\\/.]*\.)[^\\/]*$/, '');
}

export const sessionByPath = (path: string): string => basename(sessionFolderOf(path));
