// How pages name projects, paths and records.
import { posix } from 'node:path';
import type { Cell } from '../output/page.js';
import { isWithin } from '../shell/paths.js';

export const NOTHING_MATCHES = 'Any --since, --until, --project or --session narrows what is counted.';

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
