// The lines of a timeline as tables, each line with the record that says so.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { recordAt } from '../../output/names.js';
import { type Cell, type Page, subheading, table } from '../../output/page.js';
import type { TimelineEntry } from './entries.js';
import type { Line } from './timeline-lines.js';

const IN_TERMINAL = { command: 96, speech: 190, files: 3 };
const ELSEWHERE = { characters: 600, lines: 8, files: 20 };

/** Each day has a table of its own, so that the column of times stays narrow. */
export function timelineTables(project: string, lines: Line[], zone: Zone): Page {
  const days = groupBy(lines, (line) => zone.day(line.entry.ts));
  return [...days].flatMap(([day, ofDay]) => [
    days.size > 1 && subheading(day),
    table(ofDay, [
      ['Time', 'fixed', (line) => zone.minute(line.entry.ts).slice(`${day} `.length)],
      ['Who', 'fixed', (line) => line.who],
      ['What', 'text', (line) => whatCell(project, line)],
      ['Record', 'fixed', (line) => shortRecord(line.entry), 'optional'],
    ]),
  ]);
}

/** The whole path on every line would crowd out the rest, in any format. */
export const shortRecord = ({
  source_file,
  source_line,
}: Pick<TimelineEntry, 'source_file' | 'source_line'>): string | null =>
  source_file && source_line ? recordAt({ source_file, source_line }).short : null;

/** The start of what was said or run, and then the notes, a line each. `show` has the whole. */
function whatCell(project: string, { entry, what, notes }: Line): Cell {
  const withNotes = (start: string, files: number) => [start, ...notes(files).map((note) => `→ ${note}`)].join('\n');
  const length = entry.type === 'call' ? IN_TERMINAL.command : IN_TERMINAL.speech;
  const oneLine = startOf(withShortPaths(project, inOneLine(what)), length, 1);
  return {
    short: withShortPaths(project, withNotes(oneLine, IN_TERMINAL.files)),
    full: withNotes(startOf(what, ELSEWHERE.characters, ELSEWHERE.lines), ELSEWHERE.files),
  };
}

/** Two lines of a script must not read as one command, so the breaks stay in sight. */
function inOneLine(words: string): string {
  const lines = words.split('\n').filter((line) => line.trim() !== '');
  return lines.join(' ↵ ').replace(/\s+/g, ' ').trim();
}

/** At most so many characters and lines, with a mark if there was more. */
export function startOf(words: string, characters: number, lines: number): string {
  const start = words.slice(0, characters).split('\n').slice(0, lines).join('\n');
  // The cut may fall inside a character that takes two code units.
  return start === words ? words : `${start.replace(/\p{Cs}$/u, '')}…`;
}

/** Claude spells most paths in full, and the folders above the project would fill the column. */
function withShortPaths(project: string, words: string): string {
  const above = posix.dirname(project);
  if (above.split('/').length < 3) return words;
  return words.replace(/(?<=^|[\s"'=])(?:[A-Z]:)?\/[^\s"']+/g, (path) =>
    path.startsWith(`${above}/`) ? `…${path.slice(above.length)}` : path,
  );
}
