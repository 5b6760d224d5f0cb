import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';

export interface SessionTotals {
  prompts: number;
  turns: number;
  /** Of the priced turns; null when there is none. */
  cost_usd: number | null;
  unpriced_turns: number;
  bash_edits: number;
  tool_edits: number;
  unsafe_rewinds: number;
}

export type SessionsReport = ReturnType<typeof sessionsReport>;

export const totalsOf = (archive: Archive, { session_id }: ArchivedSession): SessionTotals =>
  archive.query<SessionTotals>('session-totals', { session: session_id })[0] as SessionTotals;

/** Each of `words` must be in the title or the project's path. */
export function sessionsReport(archive: Archive, words: string[], limit: number) {
  const matches = ({ title, project }: ArchivedSession) =>
    words.every((word) => `${title ?? ''} ${project}`.toLowerCase().includes(word.toLowerCase()));
  const all = archive.query<ArchivedSession>('sessions').filter(matches);
  return {
    rows: all.slice(0, limit).map((session) => ({ ...session, ...totalsOf(archive, session) })),
    totals: { sessions: all.length, bash_first: all.filter((session) => session.bash_first === 'on').length },
  };
}
