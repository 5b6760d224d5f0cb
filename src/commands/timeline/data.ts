// One session as a list of events, with the calls that changed nothing gathered together.
import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { AGENT_TOOLS } from '../../sources/claude/tools.js';
import { totalsOf } from '../sessions/data.js';
import { lacksCheckpoints } from './call-words.js';
import { type CallEntry, entriesOf, isWorthALine, type TimelineEntry } from './entries.js';

/** Calls in a row that changed no file, made no commit or push, and that no rule tagged. */
interface UneventfulCalls extends Pick<CallEntry, 'ts' | 'undone' | 'agent_id'> {
  type: 'quiet';
  calls: number;
  /** How many of the calls each tool had. */
  tools: Record<string, number>;
  details: CallEntry[];
}

type SubagentStart = Omit<CallEntry, 'type'> & { type: 'subagent' };

type TimelineRow = TimelineEntry | UneventfulCalls | SubagentStart;
export type Timeline = ReturnType<typeof timelineOf>;

export function timelineOf(archive: Archive, session: ArchivedSession, limit: number) {
  const entries = entriesOf(archive, session.session_id);
  const rows = gather(entries.filter((entry) => entry.type === 'call' || isWorthALine(entry)));
  return {
    ...session,
    source_file: entries.find((entry) => entry.agent_id === null && entry.source_file !== null)?.source_file ?? null,
    checkpoints_off: entries.some((entry) => entry.type === 'call' && lacksCheckpoints(entry)),
    rows: rows.slice(-limit),
    totals: { ...totalsOf(archive, session), events: rows.length },
  };
}

function gather(entries: TimelineEntry[]): TimelineRow[] {
  const rows: TimelineRow[] = [];
  for (const entry of entries) {
    if (entry.type !== 'call' || entry.changes.length > 0) rows.push(entry);
    else if (AGENT_TOOLS.has(entry.tool)) rows.push({ ...entry, type: 'subagent' });
    else if (entry.findings.length + entry.git_actions.length > 0) rows.push(entry);
    else {
      const { ts, undone, agent_id } = entry;
      const last = rows.at(-1);
      if (last?.type === 'quiet' && last.undone === undone && last.agent_id === agent_id) last.details.push(entry);
      else rows.push({ type: 'quiet', ts, undone, agent_id, calls: 0, tools: {}, details: [entry] });
    }
  }
  return rows.map((row) => (row.type === 'quiet' ? { ...row, ...countsOf(row.details) } : row));
}

function countsOf(calls: CallEntry[]): Pick<UneventfulCalls, 'calls' | 'tools'> {
  const byTool = [...groupBy(calls, (call) => call.tool)];
  return { calls: calls.length, tools: Object.fromEntries(byTool.map(([tool, ofTool]) => [tool, ofTool.length])) };
}

/** The entries that the rows were made from. */
export function entriesIn(rows: TimelineRow[]): TimelineEntry[] {
  return rows.flatMap((row): TimelineEntry | TimelineEntry[] => {
    if (row.type === 'quiet') return row.details;
    return row.type === 'subagent' ? { ...row, type: 'call' } : row;
  });
}
