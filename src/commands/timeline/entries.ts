// Everything that happened in one session, in order.
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import type { CheckResult } from '../../model/outcome.js';
import type { GitAction, ListedRewind } from '../rewind-report/data.js';

interface Common {
  ts: string;
  /** A rewind took its prompt out of the conversation. That says nothing of the files. */
  undone: boolean;
  agent_id: string | null;
  prompt_id: string | null;
  source_file: string | null;
  source_line: number | null;
}

export interface PromptEntry extends Common {
  type: 'prompt';
  prompt_id: string;
  text: string;
}

export interface CallChange {
  call_id: string;
  path: string | null;
  target: string;
  method: string;
  action: string;
  evidence: string;
  restorable: number | null;
  seen_by: string | null;
  /** For a delete that is half of a move. Empty if the destination is not known. */
  moved_to: string | null;
  /** The records that it rests on, with commas between. */
  known_from: string;
}

interface CallFinding {
  call_id: string;
  rule: string;
  variant: string;
  path: string | null;
  detail: string | null;
}

type CallGitAction = Omit<GitAction, 'git_command'>;

export interface CallEntry extends Common {
  type: 'call';
  call_id: string;
  tool: string;
  command: string | null;
  subject: string | null;
  description: string | null;
  outcome: string;
  exit_code: number | null;
  refused_by: string | null;
  check_result: CheckResult | null;
  changes: CallChange[];
  findings: CallFinding[];
  git_actions: CallGitAction[];
}

/** A row of the view `events`. */
export interface NoticeEntry extends Common {
  type: 'event';
  call_id: string | null;
  kind: string;
  name: string | null;
  detail: string | null;
  status: string | null;
}

interface RewindEntry extends Common, Pick<ListedRewind, 'rewind_id' | 'target_prompt' | 'verdict' | 'repaired'> {
  type: 'rewind';
}

export type TimelineEntry = PromptEntry | CallEntry | NoticeEntry | RewindEntry;

interface PromptOrCall
  extends Omit<Common, 'undone'>,
    Pick<CallEntry, 'subject' | 'description' | 'exit_code' | 'refused_by' | 'check_result'> {
  type: 'prompt' | 'call';
  id: string;
  /** A prompt's kind, or a call's tool. */
  name: string;
  text: string | null;
  /** 1 if a prompt was rewound, or a call's outcome. */
  state: number | string;
}

export function entriesOf(archive: Archive, sessionId: string): TimelineEntry[] {
  const query = <Row>(name: string) => archive.query<Row>(name, { ...NO_FILTER, session: sessionId });
  const stored = query<PromptOrCall>('session-events');
  const changes = groupBy(query<CallChange>('session-changes'), (change) => change.call_id);
  const findings = groupBy(query<CallFinding>('session-findings'), (finding) => finding.call_id);
  const gitActions = groupBy(query<CallGitAction>('session-git-actions'), (action) => action.call_id);
  const rewound = new Set(stored.filter((row) => row.type === 'prompt' && row.state === 1).map((row) => row.prompt_id));

  const promptsAndCalls = stored.map(({ type, id, name, text, state, ...row }): TimelineEntry => {
    const { ts, agent_id, prompt_id, source_file, source_line } = row;
    const common = { ts, undone: rewound.has(prompt_id), agent_id, source_file, source_line };
    if (type === 'prompt') return { type, ...common, prompt_id: id, text: name === 'shell' ? `!${text}` : `${text}` };
    const effects = {
      changes: changes.get(id) ?? [],
      findings: findings.get(id) ?? [],
      git_actions: gitActions.get(id) ?? [],
    };
    return { type, ...common, ...row, call_id: id, tool: name, command: text, outcome: String(state), ...effects };
  });
  const notices = query<Omit<NoticeEntry, 'type' | 'undone'>>('session-notices').map(
    (row): TimelineEntry => ({ type: 'event', undone: rewound.has(row.prompt_id), ...row }),
  );
  const rewinds = query<ListedRewind>('rewinds').map(
    ({ ts, rewind_id, target_prompt, verdict, repaired }): TimelineEntry => {
      const noRecord = { agent_id: null, prompt_id: null, source_file: null, source_line: null };
      return { type: 'rewind', ts, undone: false, ...noRecord, rewind_id, target_prompt, verdict, repaired };
    },
  );
  // A rewind has no record, so it stays ahead of the prompt whose time it has.
  return [...rewinds, ...promptsAndCalls, ...notices].sort(
    (a, b) => compareText(a.ts, b.ts) || (a.source_line ?? 0) - (b.source_line ?? 0),
  );
}

export const isQueuedMessage = (entry: TimelineEntry): entry is NoticeEntry =>
  entry.type === 'event' && entry.kind === 'queued-message';

/** Tools with which Claude keeps its own to-do list, or looks up another tool. */
const HOUSEKEEPING = new Set([
  'ToolSearch',
  'TodoRead',
  'TodoWrite',
  'TaskCreate',
  'TaskGet',
  'TaskList',
  'TaskUpdate',
]);

/** Housekeeping, instruction files and hooks that work come up all the time, and would bury the rest. */
export function isWorthALine(entry: TimelineEntry): boolean {
  if (entry.type === 'call') return !HOUSEKEEPING.has(entry.tool);
  if (entry.type !== 'event') return true;
  if (entry.kind === 'hook') return entry.status === 'failed' || entry.status === 'blocked';
  return entry.kind !== 'instructions-loaded';
}
