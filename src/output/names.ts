// How pages name projects, paths and records.
import { posix } from 'node:path';
import { isWithin } from '../model/paths.js';
import { type Block, type Cell, text } from './page.js';
import { count } from './words.js';

export const NOTHING_MATCHES = 'Any --since, --until, --project or --session narrows what is counted.';

export const RECORD_NOTE = 'A record is a transcript and a line in it; --format plain gives whole paths.';

export const projectName = (project: string): Cell => ({ short: posix.basename(project) || project, full: project });

export function pathIn(project: string, path: string | null): string {
  if (path === null) return '(files unknown)';
  if (path === project) return '(the project folder)';
  return isWithin(project, path) && project !== '/' ? path.slice(project.length + 1) : path;
}

/** The start of the file's name is enough to find it, as it is for an id. */
export function recordAt({ source_file, source_line }: { source_file: string; source_line: number }): {
  short: string;
  full: string;
} {
  const name = source_file.split(/[\\/]/).at(-1) as string;
  return {
    short: `${name.slice(0, name.startsWith('agent-') ? 12 : 8)}:${source_line}`,
    full: `${source_file}:${source_line}`,
  };
}

const COMMAND_LINES = 6;
const COMMAND_LENGTH = 400;

/** A terminal gets the start of a long command. */
export function commandCell(command: string | null): Cell {
  if (command === null) return null;
  const start = command.slice(0, COMMAND_LENGTH).split('\n').slice(0, COMMAND_LINES).join('\n');
  return { short: start === command ? command : `${start} …`, full: command };
}

/** Says so when a table holds only some of its rows. */
export const moreRows = (shown: number, all: number): Block | false =>
  shown < all && text(`These are the newest ${count(shown)} of ${count(all)}. --limit 0 shows all.`);
