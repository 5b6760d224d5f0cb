// One record with what led to it and what came of it.
import type { ArchivedSession } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { Failure } from '../../failure.js';
import { writtenCallId } from '../../sources/claude/call-ids.js';
import type { KeptFiles } from '../../sources/kept/places.js';
import type { Passage } from '../../sources/transcripts/prose.js';
import { proseOfCall, wholeMessage } from '../../sources/transcripts/prose-of-call.js';
import {
  type CallEntry,
  entriesOf,
  isQueuedMessage,
  isWorthALine,
  type PromptEntry,
  type TimelineEntry,
} from '../timeline/entries.js';
import { withDiffs } from './changes.js';
import { findRecord, type OtherLine, type StoredRecord } from './find.js';

const ENTRIES_AROUND = 3;
const ENTRIES_AFTER_PROMPT = 30;
/** The archive keeps at least this much of a prompt or a message, so a shorter one is whole. */
const ALWAYS_KEPT = 300;

export type ShowReport = Awaited<ReturnType<typeof showReport>>;

/** Every kind of record gives the same keys. */
const NO_CALL = {
  call_id: null,
  tool: null,
  command: null,
  subject: null,
  description: null,
  outcome: null,
  check_result: null,
  said_before: null,
  output: null,
  changes: [],
};

export async function showReport(archive: Archive, typed: string, cwd: string, showsSecrets: boolean) {
  const record = await findRecord(archive, typed, cwd);
  if (record.type === 'line') return lineReport(archive, record);

  const session = sessionWithId(archive, record.session_id);
  const entries = entriesOf(archive, record.session_id);
  const entry = entries.find((candidate) => isEntryOf(record, candidate));
  if (!session || !entry) throw new Failure(`The session of "${typed}" was just changed by another run. Try again.`);
  const { kept } = archive;
  const context = {
    ...placeOf(kept, session, entry),
    ...(await instructionsAt(kept, entries, entry)),
    ...around(entries, entry),
  };
  if (entry.type === 'call')
    return { ...context, ...(await callDetails(archive, session, entries, entry, showsSecrets)) };
  if (entry.type !== 'event') return { type: 'prompt' as const, ...NO_CALL, ...context };
  const { kind, name, detail, status } = entry;
  const event = { kind, name, status, detail: isQueuedMessage(entry) ? await wholeText(kept, entry, detail) : detail };
  return { type: 'event' as const, ...NO_CALL, ...context, event };
}

const sessionWithId = (archive: Archive, session: string): ArchivedSession | undefined =>
  archive.query<ArchivedSession>('sessions', { ...NO_FILTER, session })[0];

function isEntryOf(record: StoredRecord, entry: TimelineEntry): boolean {
  if (entry.type !== record.type) return false;
  if (entry.type === 'call') return entry.call_id === record.id;
  if (entry.type === 'prompt') return entry.prompt_id === record.id;
  return entry.source_file === record.source_file && entry.source_line === record.source_line;
}

function placeOf(
  kept: KeptFiles,
  { session_id, project }: ArchivedSession,
  { ts, agent_id, undone, source_file, source_line }: TimelineEntry,
) {
  const transcript_gone = source_file === null || kept.locateTranscript(source_file).length === 0;
  return { session_id, project, ts, agent_id, undone, source_file, source_line, transcript_gone };
}

async function wholeText(
  kept: KeptFiles,
  { source_file, source_line }: TimelineEntry,
  stored: string | null,
): Promise<string | null> {
  if (stored === null || stored.length < ALWAYS_KEPT || source_file === null || source_line === null) return stored;
  return (await wholeMessage(kept, source_file, source_line, stored)) ?? stored;
}

/** What the user had asked for by then: the prompt, and the messages typed since. */
async function instructionsAt(kept: KeptFiles, entries: TimelineEntry[], entry: TimelineEntry) {
  const prompt = entries.find(
    (other): other is PromptEntry => other.type === 'prompt' && other.prompt_id === entry.prompt_id,
  );
  const typed = entries
    .slice(0, entries.indexOf(entry))
    .filter(isQueuedMessage)
    .filter((message) => message.prompt_id === entry.prompt_id);
  const messages = [];
  for (const message of typed)
    messages.push({ ts: message.ts, text: (await wholeText(kept, message, message.detail)) ?? '' });
  return { prompt_id: entry.prompt_id, prompt: prompt ? await wholeText(kept, prompt, prompt.text) : null, messages };
}

/** Subagents work side by side, so only the entry's own conversation counts. A prompt gets the work on it. */
function around(entries: TimelineEntry[], entry: TimelineEntry): { before: TimelineEntry[]; after: TimelineEntry[] } {
  const thread = entries.filter(
    (other) => other === entry || (other.agent_id === entry.agent_id && isWorthALine(other)),
  );
  const position = thread.indexOf(entry);
  const later = thread.slice(position + 1);
  return {
    before: thread.slice(0, position).slice(-ENTRIES_AROUND),
    after:
      entry.type === 'prompt'
        ? later.filter((other) => other.prompt_id === entry.prompt_id).slice(0, ENTRIES_AFTER_PROMPT)
        : later.slice(0, ENTRIES_AROUND),
  };
}

async function callDetails(
  archive: Archive,
  session: ArchivedSession,
  entries: TimelineEntry[],
  call: CallEntry,
  showsSecrets: boolean,
) {
  const { call_id, source_file, source_line } = call;
  const [stored] = archive.query<{ cwd: string; model: string | null; permission_mode: string | null }>('call', {
    call: call_id,
  });
  const prose =
    source_file && source_line
      ? await proseOfCall(archive.kept, source_file, source_line, writtenCallId(call_id))
      : null;
  const [changed] = await withDiffs(archive, session.session_id, [call], showsSecrets);
  const onItsLine = entries.filter((other) => other.source_file === source_file && other.source_line === source_line);
  return {
    ...call,
    cwd: stored?.cwd ?? null,
    model: stored?.model ?? null,
    permission_mode: stored?.permission_mode ?? null,
    transcript_gone: prose === null,
    subagent_task: prose?.task ?? null,
    said_before: prose?.saidBefore ?? null,
    calls_since_said: prose?.callsSinceSaid ?? null,
    thought_before: prose?.thoughtBefore ?? null,
    input: prose?.input ?? null,
    output: prose?.output ?? null,
    changes: changed?.changes ?? [],
    files_within: changed?.files_within ?? [],
    subagent_calls: subagentCalls(archive, session, entries, call),
    other_calls_in_record: onItsLine.flatMap((other) => (other.type === 'call' && other !== call ? other.call_id : [])),
  };
}

/** The calls in which a subagent that `call` started changed something. */
function subagentCalls(
  archive: Archive,
  { session_id }: ArchivedSession,
  entries: TimelineEntry[],
  call: CallEntry,
): TimelineEntry[] {
  const started = archive.query<{ agent_id: string }>('agents-of-call', { session: session_id, call: call.call_id });
  const isInSubagent = (entry: TimelineEntry) => started.some(({ agent_id }) => agent_id === entry.agent_id);
  return entries.filter((entry) => entry.type === 'call' && entry.changes.length > 0 && isInSubagent(entry));
}

async function lineReport(archive: Archive, { source_file, source_line, passages, problem }: OtherLine) {
  const first: Partial<Passage> = passages[0] ?? {};
  const session = first.sessionId ? sessionWithId(archive, first.sessionId) : undefined;
  const entries = session ? entriesOf(archive, session.session_id) : [];
  const inFile = entries.filter((entry) => entry.source_file === source_file && isWorthALine(entry));
  const isEarlier = (entry: TimelineEntry) => (entry.source_line ?? 0) < source_line;
  const before = inFile.filter(isEarlier).slice(-ENTRIES_AROUND);
  const after = inFile.filter((entry) => !isEarlier(entry)).slice(0, ENTRIES_AROUND);
  return {
    type: 'line' as const,
    ...NO_CALL,
    session_id: session?.session_id ?? null,
    project: session?.project ?? null,
    ts: first.ts ?? null,
    prompt: null,
    source_file,
    source_line,
    passages: passages.map(({ kind, text, record }) => ({
      kind,
      text: kind === 'other' ? JSON.stringify(record) : text,
    })),
    problem,
    before,
    after,
  };
}
