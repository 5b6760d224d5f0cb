// One session as a list of events, with the calls that changed nothing folded together.

import type { Session } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import type { Rewind } from '../rewinds/data.js';
import { totalsOf } from '../sessions/data.js';

interface Stored {
  ts: string;
  type: 'prompt' | 'call';
  id: string;
  prompt_id: string | null;
  agent_id: string | null;
  /** A prompt's kind, or a call's tool. */
  name: string;
  text: string | null;
  /** Whether a prompt was rewound, or a call's outcome. */
  state: number | string;
  source_file: string;
  source_line: number;
}

export interface TimelineChange {
  call_id: string;
  path: string | null;
  method: string;
  action: string;
  evidence: string;
  restorable: number | null;
}

interface TimelineFinding {
  call_id: string;
  rule: string;
  variant: string;
  path: string | null;
  detail: string | null;
}

export type Event = { ts: string; undone: boolean; agent_id: string | null } & (
  | { type: 'prompt'; prompt_id: string; text: string }
  | { type: 'rewind'; rewind_id: string; target_prompt: string | null; verdict: string }
  | { type: 'subagent'; call_id: string }
  | { type: 'quiet'; calls: number; tools: Record<string, number> }
  | {
      type: 'call';
      call_id: string;
      tool: string;
      command: string | null;
      outcome: string;
      changes: TimelineChange[];
      findings: TimelineFinding[];
      source_file: string;
      source_line: number;
    }
);

export type Timeline = ReturnType<typeof timelineOf>;

export function timelineOf(archive: Archive, session: Session, limit: number) {
  const only = { ...NO_FILTER, session: session.session_id };
  const stored = archive.query<Stored>('session-events', only);
  const changes = groupBy(archive.query<TimelineChange>('session-changes', only), (change) => change.call_id);
  const findings = groupBy(archive.query<TimelineFinding>('session-findings', only), (finding) => finding.call_id);
  const rewound = new Set<string | null>(
    stored.flatMap(({ type, id, state }) => (type === 'prompt' && state === 1 ? id : [])),
  );

  const events = archive.query<Rewind>('rewinds', only).map(({ ts, rewind_id, target_prompt, verdict }): Event => {
    return { ts, type: 'rewind', undone: false, agent_id: null, rewind_id, target_prompt, verdict };
  });
  for (const { ts, type, id, prompt_id, agent_id, name, text, state, source_file, source_line } of stored) {
    const undone = rewound.has(prompt_id);
    const last = events.at(-1);
    if (type === 'prompt')
      events.push({ ts, type, undone, agent_id, prompt_id: id, text: `${name === 'shell' ? '!' : ''}${text}` });
    else if ((name === 'Agent' || name === 'Task') && !changes.has(id))
      events.push({ ts, type: 'subagent', undone, agent_id, call_id: id });
    else if (changes.has(id) || findings.has(id)) {
      const found = { changes: changes.get(id) ?? [], findings: findings.get(id) ?? [] };
      events.push({
        ts,
        type,
        undone,
        agent_id,
        call_id: id,
        tool: name,
        command: text,
        outcome: String(state),
        ...found,
        source_file,
        source_line,
      });
    } else if (last?.type === 'quiet' && last.undone === undone && !last.agent_id === !agent_id) {
      last.calls++;
      last.tools[name] = (last.tools[name] ?? 0) + 1;
    } else
      events.push({
        ts,
        type: 'quiet',
        undone,
        agent_id,
        calls: 1,
        tools: Object.assign(Object.create(null), { [name]: 1 }),
      });
  }
  // The sort is stable, so a rewind stays ahead of the prompt that follows it.
  events.sort((a, b) => compareText(a.ts, b.ts));
  return { ...session, rows: events.slice(-limit), totals: { ...totalsOf(archive, session), events: events.length } };
}
