// How pages name projects, paths and records.
import { groupBy } from '../collections.js';
import { isWithin } from '../model/paths.js';
import { type Block, type Cell, type ColumnOf, text } from './page.js';
import { count } from './words.js';

export const NOTHING_MATCHES = 'If you gave a filter, such as --since or --project, try without it.';

export const RECORD_NOTE = 'A record is a transcript and a line in it. `ccsleuth show RECORD` opens one.';

/** The last `depth` folder names of a path. */
const tailOf = (folder: string, depth: number) => folder.split('/').slice(-depth).join('/');

/**
 * Names each of `folders` by as few of its last folder names as tell it from the others: `shop`, but `work/api` and
 * `play/api`. `--project` accepts these names.
 */
export function projectNames(folders: Iterable<string>): (folder: string) => string {
  const names = new Map<string, string>();
  let unnamed = [...new Set(folders)];
  for (let depth = 1; unnamed.length > 0; depth++) {
    const byTail = groupBy(unnamed, (folder) => tailOf(folder, depth));
    for (const [tail, [folder, ...others]] of byTail) {
      if (folder !== undefined && others.length === 0) names.set(folder, tail || folder);
    }
    unnamed = unnamed.filter((folder) => !names.has(folder));
  }
  return (folder) => names.get(folder) ?? folder;
}

interface InProject {
  project: string;
  repository?: string | null;
}

/**
 * The "Project" column for `rows`. A worktree shows under the name of its repository. Names wrap, because cutting one
 * could take away the part that tells it from another.
 */
export function projectColumn(rows: readonly InProject[], optional?: 'optional'): ColumnOf<InProject> {
  const folderOf = (row: InProject) => row.repository ?? row.project;
  const nameOf = projectNames(rows.map(folderOf));
  return ['Project', 'text', (row) => ({ short: nameOf(folderOf(row)), full: row.project }), optional];
}

export function pathIn(project: string, path: string | null): string {
  if (path === null) return '(files unknown)';
  if (path === project) return '(the project folder)';
  return isWithin(project, path) && project !== '/' ? path.slice(project.length + 1) : path;
}

export interface RecordPlace {
  source_file: string;
  source_line: number;
}

/** Claude Code names transcripts by random ids, so the start of such a name is enough to find the file. */
const START_OF_ID = /^(?:[0-9a-f]{8}(?=-[0-9a-f]{4}-)|agent-[0-9a-f]{7,8})/;

/** Where a record is, as `show` accepts it. Put it in a column of the kind 'fixed', so that it is never cut. */
export function recordAt({ source_file, source_line }: RecordPlace): { short: string; full: string } {
  const name = source_file.slice(Math.max(source_file.lastIndexOf('/'), source_file.lastIndexOf('\\')) + 1);
  return {
    short: `${START_OF_ID.exec(name)?.[0] ?? name}:${source_line}`,
    full: `${source_file}:${source_line}`,
  };
}

/** The same for a row whose record may be unknown, as when its session was forgotten. */
export function recordCell(row: { source_file?: string | null; source_line?: number | null }): Cell {
  const { source_file, source_line } = row;
  return source_file && source_line ? recordAt({ source_file, source_line }) : null;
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
