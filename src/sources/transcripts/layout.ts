// What a file's place in Claude Code's config folder says about it.
import { basename, dirname } from 'node:path';

export const SAVED_RESULTS = 'tool-results';
const BELOW_SESSION_FOLDER = /[\\/](?:subagents|tool-results)[\\/]/;

export const isBackup = (path: string): boolean => basename(path).includes('@v');
export const isSavedResult = (path: string): boolean => /[\\/]tool-results[\\/]/.test(path);
export const isTranscript = (path: string): boolean => basename(path).includes('.jsonl') && !isSavedResult(path);

/** The folder that is named after the file's session. For a transcript it lies beside it, and may not exist. */
export function sessionFolderOf(path: string): string {
  if (isBackup(path)) return dirname(path);
  const end = path.search(BELOW_SESSION_FOLDER);
  return end >= 0 ? path.slice(0, end) : path.replace(/\.(?<=[\\/][^\\/.]*\.)[^\\/]*$/, '');
}

export const sessionByPath = (path: string): string => basename(sessionFolderOf(path));
