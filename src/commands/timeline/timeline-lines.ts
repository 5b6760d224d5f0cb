// Entries as the lines of a timeline: who did what, and what came of it.
import { groupBy } from '../../collections.js';
import { pathIn } from '../../output/names.js';
import { paste } from '../../output/paste.js';
import { plural, shortId, someOf } from '../../output/words.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { standingOf } from '../rewind-report/data.js';
import { callerOf, callTitle, effectPhrases } from './call-words.js';
import type { CallEntry, TimelineEntry } from './entries.js';
import { noticeWords } from './notice-words.js';

export interface Line {
  /** The first of the entries that it stands for. */
  entry: TimelineEntry;
  who: string;
  what: string;
  /** What came of it, naming at most so many files in each note. */
  notes(mostFiles: number): string[];
}

const LOOKING_TOOLS = new Set(['Read', 'Grep', 'Glob', 'LS']);

export function lineOf(project: string, entry: TimelineEntry): Line {
  switch (entry.type) {
    case 'prompt': {
      const notes = entry.undone ? ['this prompt was later rewound'] : [];
      return { entry, who: 'You', what: entry.text, notes: () => notes };
    }
    case 'rewind': {
      const what = `Rewound to before "${entry.target_prompt ?? 'an earlier prompt'}"`;
      const verdict = `${standingOf(entry)}; see ${paste`ccsleuth rewinds ${shortId(entry.rewind_id)}`}`;
      return { entry, who: 'You', what, notes: () => [verdict] };
    }
    case 'event':
      return { entry, ...noticeWords(project, entry), notes: () => [] };
    case 'call': {
      const notes = (mostFiles: number) => effectPhrases(project, entry, mostFiles);
      return { entry, who: callerOf(entry), what: callTitle(project, entry), notes };
    }
  }
}

/** One line stands for a run of calls that only look, of edits to one file, or of retries. Every command has its own. */
export function foldedLines(project: string, entries: TimelineEntry[]): Line[] {
  const runs: [Line, ...Line[]][] = [];
  for (const line of entries.map((entry) => lineOf(project, entry))) {
    const run = runs.at(-1);
    if (run && goTogether(run[0], line)) run.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => {
    const [first] = run;
    if (run.length === 1) return first;
    if (onlyLooks(first.entry)) return { ...first, what: lookingWords(project, run) };
    return { ...first, notes: (mostFiles) => [`${run.length} times in a row`, ...first.notes(mostFiles)] };
  });
}

const onlyLooks = (entry: TimelineEntry): entry is CallEntry =>
  entry.type === 'call' && LOOKING_TOOLS.has(entry.tool) && entry.outcome === 'ok';

const mayRepeat = (entry: TimelineEntry): boolean =>
  entry.type === 'call' ? EDIT_TOOLS.has(entry.tool) : entry.type === 'event' && entry.kind === 'api-error';

function goTogether(a: Line, b: Line): boolean {
  if (a.entry.agent_id !== b.entry.agent_id) return false;
  if (onlyLooks(a.entry)) return onlyLooks(b.entry);
  return mayRepeat(a.entry) && a.what === b.what && a.notes(Infinity).join() === b.notes(Infinity).join();
}

function lookingWords(project: string, run: Line[]): string {
  const calls = run.map((line) => line.entry).filter(onlyLooks);
  const phrases = [...groupBy(calls, (call) => call.tool)].map(([tool, ofTool]) => {
    if (tool !== 'Read') return ofTool.length === 1 ? tool : `${tool} ${plural(ofTool.length, 'time')}`;
    return `Read ${someOf([...new Set(ofTool.map((call) => pathIn(project, call.subject)))], 2)}`;
  });
  return phrases.join('; ');
}
