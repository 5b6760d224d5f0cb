// A command or a tool's name, without what would only fill the screen.
import { posix } from 'node:path';
import { isWithin, resolvePath } from '../../model/paths.js';
import type { Cell } from '../../output/page.js';

const OPENING_CD = /^\s*cd\s+(?:"([^"$`]+)"|'([^']+)'|([^\s"'$`;&|]+))[ \t]*(?:&&|;|\n)\s*(?=\S)/;
const IS_ABSOLUTE = /^(?:[A-Za-z]:)?[\\/]/;

/** Drops an opening `cd` to the project, and names a folder in the project from there. */
export function withoutProjectCd(project: string, command: string): string {
  const [opening, ...spellings] = OPENING_CD.exec(command) ?? [];
  const typed = spellings.find((spelling) => spelling !== undefined);
  if (opening === undefined || typed === undefined || !IS_ABSOLUTE.test(typed)) return command;
  const folder = resolvePath(project, typed);
  if (!isWithin(project, folder)) return command;
  const inside = folder.slice(project.length).replace(/^\//, '');
  const rest = command.slice(opening.length);
  if (inside === '') return rest;
  return `cd ${inside.includes(' ') ? `"${inside}"` : inside} && ${rest}`;
}

/** Two lines of a script must not read as one command, so the breaks stay in sight. */
export function inOneLine(words: string): string {
  const lines = words.split('\n').filter((line) => line.trim() !== '');
  return lines.join(' ↵ ').replace(/\s+/g, ' ').trim();
}

/** Claude spells most paths in full, and the folders above the project would fill the column. */
export function withShortPaths(project: string, words: string): string {
  const above = posix.dirname(project);
  if (above.split('/').length < 3) return words;
  return words.replace(/(?<=^|[\s"'=])(?:[A-Z]:)?\/[^\s"']+/g, (path) =>
    path.startsWith(`${above}/`) ? `…${path.slice(above.length)}` : path,
  );
}

/** For a cell of one line. A terminal gets the shorter form. */
export function commandLine(project: string, command: string): Cell {
  const full = inOneLine(withoutProjectCd(project, command).slice(0, 600));
  return { short: withShortPaths(project, full), full, marked: { text: full, as: 'command' } };
}

/** `mcp__github__create_issue` is `github: create_issue`. */
export const toolName = (tool: string): string => tool.replace(/^mcp__(.+?)__/, '$1: ');
