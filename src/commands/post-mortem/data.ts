// All that is known of a rewind or a session, for one document that can be passed on.
import type { Session } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { type Rewind, type RewindDetail, rewindDetail } from '../rewinds/data.js';
import { timelineOf } from '../session/data.js';
import { type CallEntry, type Entry, entriesOf, isWorthALine } from '../session/entries.js';
import { withDiffs } from '../show/changes.js';

export type RewindPostMortem = Awaited<ReturnType<typeof rewindPostMortem>>;
export type SessionPostMortem = Awaited<ReturnType<typeof sessionPostMortem>>;

const changesFiles = (entry: Entry): entry is CallEntry => entry.type === 'call' && entry.changes.length > 0;

export async function rewindPostMortem(archive: Archive, rewind: RewindDetail) {
  const all = entriesOf(archive, rewind.session_id);
  // A fork can rewind to a prompt that it inherited, and then all that it did is undone.
  const start = all.find((entry) => entry.type === 'prompt' && entry.prompt_id === rewind.target_prompt_id)?.ts ?? '';
  const isUndone = ({ ts }: Entry) => ts >= start && ts <= rewind.ts;
  // A background command can be blamed although it was started earlier.
  const blamed = new Set<string | null>(rewind.rows.map((row) => row.call_id));
  const entries = all.filter((entry) => isUndone(entry) || (entry.type === 'call' && blamed.has(entry.call_id)));
  return {
    rewind,
    timeline: entries.filter(isWorthALine),
    calls: await withDiffs(archive, rewind.session_id, entries.filter(changesFiles)),
  };
}

export async function sessionPostMortem(archive: Archive, session: Session, limit: number) {
  const { session_id } = session;
  const timeline = timelineOf(archive, session, limit);
  const rewinds = archive.query<Rewind>('rewinds', { ...NO_FILTER, session: session_id }).toReversed();
  const calls = timeline.rows.filter((row): row is CallEntry => row.type === 'call').filter(changesFiles);
  return {
    timeline,
    rewinds: rewinds.map((rewind) => rewindDetail(archive, rewind)),
    calls: await withDiffs(archive, session_id, calls),
    assumptions: archive.query<{ assumption: string }>('session-assumptions', { session: session_id }),
  };
}
