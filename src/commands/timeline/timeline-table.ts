// The lines of a timeline as tables, each line with the record that says so.
import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { recordAt } from '../../output/names.js';
import { type Cell, type Page, subheading, table } from '../../output/page.js';
import { inOneLine, withShortPaths } from './command-words.js';
import { isQueuedMessage, type TimelineEntry } from './entries.js';
import type { Line } from './timeline-lines.js';

const IN_TERMINAL = { command: 96, describedCommand: 48, speech: 190, files: 3 };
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
  const oneLine = withShortPaths(project, inOneLine(what));
  const full = startOf(what, ELSEWHERE.characters, ELSEWHERE.lines);
  const isCommand = entry.type === 'call' && entry.command !== null;
  // The start of a long command often says less than what Claude said that it was for.
  const description = isCommand && entry.description && oneLine.length > IN_TERMINAL.command && entry.description;
  const short = description
    ? `${startOf(inOneLine(description), IN_TERMINAL.command, 1)}\n${startOf(oneLine, IN_TERMINAL.describedCommand, 1)}`
    : startOf(oneLine, entry.type === 'call' ? IN_TERMINAL.command : IN_TERMINAL.speech, 1);
  const isSaid = entry.type === 'prompt' || isQueuedMessage(entry);
  return {
    short: withShortPaths(project, withNotes(short, IN_TERMINAL.files)),
    full: withNotes(description ? `${description}\n${full}` : full, ELSEWHERE.files),
    ...((isCommand || isSaid) && { marked: { text: full, as: isCommand ? 'command' : 'prompt' } }),
  };
}

/** At most so many characters and lines, with a mark if there was more. */
export function startOf(words: string, characters: number, lines: number): string {
  const start = words.slice(0, characters).split('\n').slice(0, lines).join('\n');
  // The cut may fall inside a character that takes two code units.
  return start === words ? words : `${start.replace(/\p{Cs}$/u, '')}…`;
}
