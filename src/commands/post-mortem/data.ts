// All that is known of a rewind or a session, for one document that can be passed on.
import type { ArchivedSession } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { type ListedRewind, type RewindDetail, rewindDetail } from '../rewind-report/data.js';
import { withDiffs } from '../show/changes.js';
import { sessionSummary } from '../summary/data.js';
import { timelineOf } from '../timeline/data.js';
import { type CallEntry, entriesOf, isWorthALine, type TimelineEntry } from '../timeline/entries.js';

export type RewindPostMortem = Awaited<ReturnType<typeof rewindPostMortem>>;
export type SessionPostMortem = Awaited<ReturnType<typeof sessionPostMortem>>;

async function changingCalls(archive: Archive, sessionId: string, entries: { type: string }[], showsSecrets: boolean) {
  const calls = entries.filter((entry): entry is CallEntry => entry.type === 'call');
  return (await withDiffs(archive, sessionId, calls, showsSecrets)).filter(({ changes }) => changes.length > 0);
}

export async function rewindPostMortem(archive: Archive, rewind: RewindDetail, showsSecrets: boolean) {
  const all = entriesOf(archive, rewind.session_id);
  // A fork can rewind to a prompt that it inherited, and then all that it did is undone.
  const start = all.find((entry) => entry.type === 'prompt' && entry.prompt_id === rewind.target_prompt_id)?.ts ?? '';
  const isUndone = ({ ts }: TimelineEntry) => ts >= start && ts <= rewind.ts;
  // A background command can be blamed although it was started earlier.
  const blamed = new Set<string | null>(rewind.rows.map((row) => row.call_id));
  const entries = all.filter((entry) => isUndone(entry) || (entry.type === 'call' && blamed.has(entry.call_id)));
  return {
    rewind,
    timeline: entries.filter(isWorthALine),
    calls: await changingCalls(archive, rewind.session_id, entries, showsSecrets),
  };
}

export async function sessionPostMortem(
  archive: Archive,
  session: ArchivedSession,
  limit: number,
  showsSecrets: boolean,
) {
  const { session_id } = session;
  const timeline = timelineOf(archive, session, limit);
  const rewinds = archive.query<ListedRewind>('rewinds', { ...NO_FILTER, session: session_id }).toReversed();
  return {
    summary: await sessionSummary(archive, timeline),
    timeline,
    rewinds: rewinds.map((rewind) => rewindDetail(archive, rewind)),
    calls: await changingCalls(archive, session_id, timeline.rows, showsSecrets),
    assumptions: archive.query<{ assumption: string }>('session-assumptions', { session: session_id }),
  };
}
