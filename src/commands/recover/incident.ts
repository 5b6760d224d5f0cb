// What is to be taken back: what a rewind left, all since a prompt, one call, or one file's changes.
import type { Call } from '../../analysis/recover/call.js';
import type { Choice } from '../../analysis/recover/incident-records.js';
import { findById } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { promptsInSession } from '../../archive/records.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import { paste } from '../../output/paste.js';
import { type FileRow, findRewind, type Rewind, rewindDetail } from '../rewinds/data.js';

export interface Incident extends Choice {
  sessionId: string;
  since: string;
  until: string;
  /** Set if the calls are all that is taken back, and not what else the session did in that time. */
  callIds?: Set<string>;
  /** The rewind, with what its verdict says of each file. */
  rewind?: Rewind & { rows: FileRow[] };
  /** Only this file, or the files in this folder. */
  within?: string;
  /** The files go back to how they were at `since`, whoever changed them. */
  isToMoment?: boolean;
  /** The command that asks for it, ready to paste. */
  command: string;
}

/** The work of the prompts in a stretch of time, including what they left running. */
function turnsBetween(sessionId: string, since: string, until: string): Omit<Incident, 'command'> {
  const isInside = (at: string) => since <= at && at < until;
  return {
    sessionId,
    since,
    until,
    includes: (call) => call.sessionId === sessionId && (isInside(call.stored.promptAt) || isInside(call.start)),
    includesRestore: (restore) => restore.sessionId === sessionId && isInside(restore.end),
  };
}

export function rewindIncident(archive: Archive, typed: string, cwd: string): Incident {
  const rewind = findRewind(archive, typed, cwd);
  const { rows } = rewindDetail(archive, rewind);
  const since = archive.db
    .prepare('SELECT target_ts FROM derived_rewinds WHERE rewind_id = ?')
    .pluck()
    .get(rewind.rewind_id) as string;
  const turns = turnsBetween(rewind.session_id, since, rewind.ts);
  // Such as a build that an earlier prompt started, and that wrote during these turns.
  const blamed = new Set(rows.flatMap((row) => (row.outcome === 'overwritten' ? [] : row.call_id)));
  const wasStillAtWork = (call: Call) =>
    call.start < since && (call.isOpenEnded || call.end >= since || call.steps.some(({ at }) => at >= since));
  const includes = (call: Call) => turns.includes(call) || (blamed.has(call.id) && wasStillAtWork(call));
  return { ...turns, includes, rewind: { ...rewind, rows }, command: paste`ccsleuth recover ${rewind.rewind_id}` };
}

/** With `isAlone`, later prompts' work is kept. */
export function promptIncident(archive: Archive, typed: string, isAlone: boolean): Incident {
  const all = archive.query<{ prompt_id: string; session_id: string; ts: string; text: string }>('recover-prompts');
  const { prompt_id, session_id, ts } = findById(
    'prompt',
    typed,
    all,
    (prompt) => prompt.prompt_id,
    (prompt) => prompt.text,
  );
  const next = isAlone ? promptsInSession(archive.db, session_id).find((prompt) => prompt.ts > ts) : undefined;
  const turns = turnsBetween(session_id, ts, next?.ts ?? END_OF_TIME);
  // A rewind just before the next prompt is no part of this turn.
  const includesRestore = isAlone ? () => false : turns.includesRestore;
  const command = paste`ccsleuth recover --prompt ${prompt_id}` + (isAlone ? ' --only' : '');
  return { ...turns, includesRestore, command };
}

/** A call that started a subagent stands for the subagent's calls too. */
export function callsIncident(archive: Archive, sessionId: string, ids: string[]): Incident {
  type Span = { call_id: string; ts: string; ended_at: string };
  const spans = archive.query<Span>('recover-call-spans', { session: sessionId, calls: JSON.stringify(ids) });
  const callIds = new Set(spans.map((span) => span.call_id));
  const times = spans.flatMap((span) => [span.ts, span.ended_at]).sort();
  return {
    sessionId,
    since: times[0] ?? '',
    until: times.at(-1) ?? '',
    callIds,
    includes: (call) => callIds.has(call.id),
    includesRestore: () => false,
    command: paste`ccsleuth recover --call ${ids}`,
  };
}

export function momentIncident(sessionId: string, path: string, at: string): Incident {
  return {
    sessionId,
    since: at,
    until: END_OF_TIME,
    includes: (call) => call.end > at,
    includesRestore: (restore) => restore.end > at,
    within: path,
    isToMoment: true,
    command: paste`ccsleuth recover --file ${path} --at ${at}`,
  };
}
