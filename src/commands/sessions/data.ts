import type { Session } from '../../archive/lookup.js';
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

type ListedSession = Session & { machine: string | null };

export type SessionsReport = ReturnType<typeof sessionsReport>;

export const totalsOf = (archive: Archive, { session_id }: Session): SessionTotals =>
  archive.query<SessionTotals>('session-totals', { session: session_id })[0] as SessionTotals;

/** Each of `words` must be in the title or the project's path. */
export function sessionsReport(archive: Archive, words: string[], limit: number) {
  const matches = ({ title, project }: Session) =>
    words.every((word) => `${title ?? ''} ${project}`.toLowerCase().includes(word.toLowerCase()));
  const all = archive.query<ListedSession>('sessions').filter(matches);
  // Scripts read CSV columns by position, so the newest go last.
  const rowOf = (session: ListedSession) => {
    const { machine, repository, ...rest } = session;
    return { ...rest, ...totalsOf(archive, session), machine, repository };
  };
  return {
    rows: all.slice(0, limit).map(rowOf),
    totals: { sessions: all.length, bash_first: all.filter((session) => session.bash_first === 'on').length },
  };
}
