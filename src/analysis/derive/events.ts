// The rows of a session's events.
import { compareText, groupBy } from '../../collections.js';
import type { Prompt } from '../../session/conversation.js';
import type { Session } from '../../session/session.js';
import { type StartedHook, startedHooks } from '../../session/started-hooks.js';
import { type EventFact, LISTED_EVENTS } from '../../sources/claude/events.js';

/** An event that no single record tells of. */
export interface SpelledOutEvent {
  ts: string;
  kind: 'mode-change' | 'branch-change' | 'changed-outside';
  name: string | null;
  detail: string | null;
  /** The record that first shows it. */
  source?: number;
  line?: number;
}

/** It has either an `eventKey` or the fields of a spelled-out event. */
export type EventRow = Partial<SpelledOutEvent> & { position: number; prompt: number | null; eventKey?: number };

export interface EventRows {
  events: EventRow[];
  /** `calls` is a JSON array of the keys of the calls that the hook started for, with no record of its end. */
  hookStarts: { name: string | null; command: string | null; calls: string }[];
  pullRequests: { url: string; repository: string | null; number: number | null; ts: string; eventKey: number }[];
}

const LISTED: ReadonlySet<string> = new Set(LISTED_EVENTS);

export function eventRows(session: Session, others: SpelledOutEvent[]): EventRows {
  const { facts, family, conversation } = session;
  const started = startedHooks(facts);
  const listed = facts.events.filter(({ kind }) => LISTED.has(kind));
  const rows: EventRow[] = [];
  const add = (event: Omit<EventRow, 'position' | 'prompt'>, prompt: Prompt | null) =>
    rows.push({ position: rows.length, prompt: prompt?.id ?? null, ...event });

  for (const event of withoutRepeatedHooks(listed, started)) {
    if (family.ownsEvent(facts, event)) add({ eventKey: event.eventKey }, conversation.promptOf(event));
  }
  for (const event of [...modeChanges(session), ...branchChanges(session), ...others]) {
    add(event, conversation.promptBefore(event.ts));
  }
  return { events: rows, hookStarts: hookStartRows(session, started), pullRequests: pullRequestRows(session) };
}

/** Claude Code writes a link again and again. The first one counts. */
function pullRequestRows({ facts, family }: Session): EventRows['pullRequests'] {
  const links = facts.events.filter((event) => event.kind === 'pull-request' && family.ownsEvent(facts, event));
  return [...groupBy(links, ({ name }) => name as string)].map(([url, alike]) => {
    const { ts, detail, eventKey } = alike[0] as EventFact;
    const [, repository, number] = /^(.*)#(\d*)$/s.exec(detail ?? '') ?? [];
    return { url, repository: repository || null, number: number ? Number(number) : null, ts, eventKey };
  });
}

function hookStartRows(session: Session, started: StartedHook[]): EventRows['hookStarts'] {
  const ends = session.facts.events.filter(({ kind }) => kind === 'hook');
  const endsByHook = groupBy(ends, ({ name, detail }) => `${name} ${detail}`);
  return started.map(({ name, command, calls }) => {
    const ended = new Set(endsByHook.get(`${name} ${command}`)?.map(({ callId }) => callId));
    const unended = [...calls.values()].filter(({ callId }) => session.owns(callId) && !ended.has(callId));
    return { name, command, calls: JSON.stringify(unended.map(({ id }) => id)) };
  });
}

/** One run of a hook can leave a record when it starts, another when it ends, and one for each thing that it says. */
function withoutRepeatedHooks(events: EventFact[], forCalls: StartedHook[]): EventFact[] {
  const kept = new Set(events);
  const started = new Map<string, EventFact>();
  const withCommand = new Set<string>();
  for (const event of events) {
    if (event.kind !== 'hook' || event.detail === null) continue;
    const run = `${event.callId} ${event.name} ${event.detail}`;
    const start = started.get(run);
    if (event.status === 'started') started.set(run, event);
    else if (start) kept.delete(start);
    withCommand.add(`${event.callId} ${event.name}`);
  }
  const startedFor = ({ name, callId }: EventFact) =>
    forCalls.some((hook) => hook.name === name && hook.calls.has(callId ?? ''));
  const onlyAddsWords = (event: EventFact) =>
    event.kind === 'hook' &&
    event.status === 'ok' &&
    event.detail === null &&
    (withCommand.has(`${event.callId} ${event.name}`) || startedFor(event));
  return [...kept].filter((event) => !onlyAddsWords(event));
}

/** A record that shows what some state of the session was. */
interface Sample {
  value: string | null;
  isOwn: boolean;
  ts: string;
  source: number;
  line: number;
}

function changesIn(kind: SpelledOutEvent['kind'], samples: Sample[]): SpelledOutEvent[] {
  const changes: SpelledOutEvent[] = [];
  let last: string | null = null;
  for (const { value, isOwn, ts, source, line } of samples) {
    if (value === null) continue;
    if (isOwn && last !== null && value !== last) changes.push({ ts, kind, name: value, detail: last, source, line });
    last = value;
  }
  return changes;
}

const sampleOf = (session: Session, prompt: Prompt, value: string | null): Sample => ({
  value,
  isOwn: session.owns(prompt.promptId),
  ts: prompt.ts,
  source: prompt.source,
  line: prompt.line,
});

function modeChanges(session: Session): SpelledOutEvent[] {
  const samples = session.facts.prompts.map((prompt) => sampleOf(session, prompt, prompt.permissionMode));
  return changesIn('mode-change', samples);
}

function branchChanges(session: Session): SpelledOutEvent[] {
  const { prompts, calls, responses } = session.facts;
  if (new Set([...prompts, ...responses].map(({ branch }) => branch)).size < 2) return [];
  const samples = prompts.map((prompt) => sampleOf(session, prompt, prompt.branch));
  for (const call of calls) {
    // A subagent may work in a worktree, on a branch of its own.
    if (call.agent) continue;
    const { ts, source, line } = call;
    samples.push({
      value: session.responseOf(call)?.branch ?? null,
      isOwn: session.owns(call.callId),
      ts,
      source,
      line,
    });
  }
  return changesIn(
    'branch-change',
    samples.sort((a, b) => compareText(a.ts, b.ts)),
  );
}
