// Entries as the rows of a table: who did what, and the record that says so.
import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { pathIn, recordCell } from '../../output/names.js';
import { type Cell, type Table, table } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { plural, shortId, someOf } from '../../output/words.js';
import { callerOf, callTitle, effectPhrases } from './call-words.js';
import type { CallEntry, Entry } from './entries.js';
import { noticeWords } from './notice-words.js';

const SHORT_COMMAND = 96;
const SHORT_SPEECH = 190;
const FILES_NAMED = { short: 3, full: 20 };

/** Tools that only look at the project or keep Claude's own notes. */
const LOOKING_TOOLS = new Set([
  'Read',
  'Grep',
  'Glob',
  'LS',
  'ToolSearch',
  'TodoRead',
  'TodoWrite',
  'TaskCreate',
  'TaskGet',
  'TaskList',
  'TaskUpdate',
]);

interface Line {
  /** The first of its entries. */
  entry: Entry;
  who: string;
  what: Cell;
}

function shortened(words: string, length: number): string {
  // Two lines of a script must not read as one command.
  const lines = words.split('\n').map((line) => line.trim());
  const line = lines
    .filter((line) => line !== '')
    .join(' ↵ ')
    .replace(/\s+/g, ' ');
  return line.length > length ? `${line.slice(0, length).replace(/\p{Cs}$/u, '')}…` : line;
}

/** A terminal gets the start of `words`. The notes follow whole, a line each. */
const cell = (words: string, length: number, notes: string[] = [], fullNotes = notes): Cell => ({
  short: [shortened(words, length), ...notes.map((note) => `→ ${note}`)].join('\n'),
  full: [words, ...fullNotes.map((note) => `→ ${note}`)].join('\n'),
});

function lineOf(project: string, entry: Entry): Line {
  switch (entry.type) {
    case 'prompt': {
      const notes = entry.undone ? ['a rewind later took this turn out of the conversation'] : [];
      return { entry, who: 'You', what: cell(entry.text, SHORT_SPEECH, notes) };
    }
    case 'rewind': {
      const verdict = `${entry.verdict}; see ${paste`ccsleuth rewinds ${shortId(entry.rewind_id)}`}`;
      const target = shortened(entry.target_prompt ?? 'an earlier prompt', SHORT_COMMAND);
      return { entry, who: 'You', what: cell(`Rewound to before "${target}"`, SHORT_SPEECH, [verdict]) };
    }
    case 'event': {
      const { who, what } = noticeWords(project, entry);
      return { entry, who, what: cell(what, SHORT_SPEECH) };
    }
    case 'call': {
      const [short, full] = [FILES_NAMED.short, FILES_NAMED.full].map((most) => effectPhrases(project, entry, most));
      return { entry, who: callerOf(entry), what: cell(callTitle(project, entry), SHORT_COMMAND, short, full) };
    }
  }
}

const onlyLooks = (entry: Entry): entry is CallEntry =>
  entry.type === 'call' && LOOKING_TOOLS.has(entry.tool) && entry.outcome === 'ok';

/** Whether one line can stand for both: calls that only look, or the retries after an API error. */
function goTogether(a: Entry, b: Entry): boolean {
  if (a.agent_id !== b.agent_id) return false;
  if (a.type === 'event' && b.type === 'event') return a.kind === 'api-error' && b.kind === a.kind && b.name === a.name;
  return onlyLooks(a) && onlyLooks(b);
}

function lineOfRun(project: string, run: Entry[]): Line {
  const line = lineOf(project, run[0] as Entry);
  if (run.length === 1) return line;
  if (line.entry.type === 'event') {
    return {
      ...line,
      what: cell(noticeWords(project, line.entry).what, SHORT_SPEECH, [`${run.length} times in a row`]),
    };
  }
  const phrases = [...groupBy(run.filter(onlyLooks), (call) => call.tool)].map(([tool, calls]) => {
    if (tool !== 'Read') return calls.length === 1 ? tool : `${tool} ${plural(calls.length, 'time')}`;
    return `Read ${someOf([...new Set(calls.map((call) => pathIn(project, call.subject)))], 2)}`;
  });
  return { ...line, what: phrases.join('; ') };
}

/** With `folds`, one line stands for a run of calls that only look. Every command has a line of its own. */
export function timelineTable(project: string, entries: Entry[], zone: Zone, { folds = true } = {}): Table | false {
  const runs: Entry[][] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (folds && run && goTogether(run[0] as Entry, entry)) run.push(entry);
    else runs.push([entry]);
  }
  const isOneDay = zone.day(entries[0]?.ts ?? '1970') === zone.day(entries.at(-1)?.ts ?? '1970');
  const timeOf = ({ entry }: Line) => zone.minute(entry.ts).slice(isOneDay ? 'YYYY-MM-DD '.length : 'YYYY-'.length);
  return table(
    runs.map((run) => lineOfRun(project, run)),
    [
      ['Time', 'fixed', timeOf],
      ['Who', 'fixed', (line) => line.who],
      ['What', 'text', (line) => line.what],
      ['Record', 'fixed', (line) => recordCell(line.entry), 'optional'],
    ],
  );
}
