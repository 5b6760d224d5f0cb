// The summary as a page. In a terminal each line of a part takes one line, so that the whole fits a screen.
import { posix } from 'node:path';
import type { Zone } from '../../model/time/zone.js';
import { cellText, oneLine, printable } from '../../output/cells.js';
import { projectNames, recordAt } from '../../output/names.js';
import {
  type Block,
  type ColumnOf,
  fields,
  lead,
  type Page,
  quote,
  subheading,
  table,
  text,
} from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { cut, wrap } from '../../output/width.js';
import { count, plural, shortId } from '../../output/words.js';
import { costCell } from '../sessions/page.js';
import type { Timeline } from '../timeline/data.js';
import type { ClosingWords } from './closing-words.js';
import type { SessionSummary, WorkSummary } from './data.js';
import { summaryHeadline } from './headline.js';
import { partsOf, type SummaryLine, type SummaryPart } from './parts.js';

/** What the parts of a session's summary may take, with their titles. The rest of the page takes at most 22 lines. */
const SCREEN_LINES_FOR_PARTS = 37;
const TITLE_LINES = 2;
const MOST_OF_A_ROUTINE_PART = 10;
const FIELD_WIDTH = 70;
const CLOSING = { width: 78, lines: 5, characters: 2000 };
const PROJECT_WIDTH = 12;
/** A longer record, of a transcript with an odd name, would push a line over the edge. */
const LONGEST_RECORD = 32;

/** How many lines of each part to show: so many, or as many as fit in so many lines of a screen. */
export type Room = { perPart: number } | { screenLines: number };

/** Each part gets one line. Then they take turns, and a grave part takes three lines at a turn. */
function shares(parts: SummaryPart[], room: Room): number[] {
  if ('perPart' in room) return parts.map(() => room.perPart);
  const turns = parts.flatMap(({ lines, isGrave }, part) =>
    lines
      .slice(1, isGrave ? room.screenLines : MOST_OF_A_ROUTINE_PART)
      .map((_, index) => ({ part, round: isGrave ? Math.floor(index / 3) : index })),
  );
  const spare = Math.max(0, room.screenLines - parts.length * (TITLE_LINES + 1));
  const taken = turns.sort((a, b) => a.round - b.round).slice(0, spare);
  return parts.map((_, index) => 1 + taken.filter(({ part }) => part === index).length);
}

const recordOf = ({ record }: SummaryLine): string => cellText(record, 'fixed', 'short');

export function partBlocks(summary: WorkSummary, zone: Zone, room: Room): Page {
  const parts = partsOf(summary);
  const mostLines = shares(parts, room);
  const context = contextColumn(
    summary,
    parts.flatMap(({ lines }) => lines),
    zone,
  );
  return parts.map(({ title, lines, holds }, index) => {
    const shown = lines.slice(0, mostLines[index]);
    const note: ColumnOf<SummaryLine> = ['Note', 'line', (line) => line.note];
    const rows = table(shown, [
      context,
      ['What', holds, (line) => line.what],
      ...(shown.some((line) => line.note !== null) ? [note] : []),
      [
        'Record',
        'fixed',
        recordOf,
        shown.some((line) => recordOf(line).length > LONGEST_RECORD) ? 'optional' : undefined,
      ],
    ]);
    const leftOut = shown.length < lines.length ? ` (${count(shown.length)} of ${count(lines.length)} shown)` : '';
    return rows && { ...rows, title: title + leftOut };
  });
}

/** There is room for one of the two: the project if there are several, and else the time. */
function contextColumn({ sessions = [] }: WorkSummary, lines: SummaryLine[], zone: Zone): ColumnOf<SummaryLine> {
  const repositories = new Map(sessions.map(({ project, repository }) => [project, repository]));
  const folderOf = ({ project }: SummaryLine) => repositories.get(project) ?? project;
  const folders = new Set(lines.map(folderOf));
  const nameOf = projectNames(folders);
  const projectOf = (line: SummaryLine) => {
    const full = nameOf(folderOf(line));
    return { short: cut(oneLine(posix.basename(full)), PROJECT_WIDTH, 'end'), full };
  };
  if (folders.size > 1) return ['Project', 'fixed', projectOf];
  const isOneDay = new Set(lines.map(({ ts }) => zone.day(ts))).size === 1;
  return ['Time', 'fixed', ({ ts }) => zone.minute(ts).slice(isOneDay ? 'YYYY-MM-DD '.length : 'YYYY-'.length)];
}

const onOneLine = (words: string | null, cutAt: 'start' | 'end' = 'end') =>
  words === null ? null : { short: cut(oneLine(words), FIELD_WIDTH, cutAt), full: words };

function closingBlocks(words: ClosingWords | null, isWhole: boolean): Page {
  if (!words) return [];
  const since = words.calls_since > 0 ? `, ${plural(words.calls_since, 'call')} before the end` : '';
  const lines = wrap(printable(words.text.slice(0, CLOSING.characters)), CLOSING.width).filter((line) => line.trim());
  const start = lines.slice(0, CLOSING.lines);
  if (lines.length > start.length) start.push(cut(`${start.pop()} …`, CLOSING.width, 'end'));
  return [
    subheading(`Claude's closing words${since}, at ${recordAt(words).short}`),
    quote(isWhole ? words.text : start.join('\n')),
  ];
}

/** `about` says which session it is. A document has room for all of the closing words. */
export function summaryBlocks(summary: SessionSummary, about: Block, zone: Zone, room: Room): Page {
  return [
    lead(summaryHeadline(summary)),
    about,
    ...partBlocks(summary, zone, room),
    ...closingBlocks(summary.closing_words, 'perPart' in room),
  ];
}

/** What a reader of the summary must know besides its parts. */
export function caveats({ api_error, calls_with_unnamed_changes: unnamed }: SessionSummary) {
  return {
    Ended: onOneLine(api_error && `with an error: ${api_error}`),
    Unknown: unnamed > 0 ? `${plural(unnamed, 'call')} may have changed files without naming them` : null,
  };
}

/** `limit` is the number of lines in each part, if the user gave one. */
export function sessionSummaryPage(report: Timeline & { summary: SessionSummary }, zone: Zone, limit?: number): Page {
  const { summary, totals, session_id, started_at, ended_at } = report;
  const id = shortId(session_id);
  const about = fields({
    Session: onOneLine(`${id}${report.title ? `, ${report.title}` : ''}`),
    Project: onOneLine(report.project, 'start'),
    When: `${zone.minute(started_at)} to ${zone.minute(ended_at)}, ${plural(totals.prompts, 'prompt')}`,
    Cost: `${costCell(totals)} at list prices`,
    ...caveats(summary),
  });
  const room = limit === undefined ? { screenLines: SCREEN_LINES_FOR_PARTS } : { perPart: limit };
  return [
    ...summaryBlocks(summary, about, zone, room),
    text(
      '`ccsleuth show RECORD` opens a line, and --limit 0 shows every line.\n' +
        `\`${paste`ccsleuth session ${id} --timeline`}\` gives all that happened, in order.`,
    ),
  ];
}
