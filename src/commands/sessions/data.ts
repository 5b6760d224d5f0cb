import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';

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
export function sessionsReport(archive: Archive, words: string[], limit: number, folds: boolean) {
  const matches = ({ title, project }: ArchivedSession) =>
    words.every((word) => `${title ?? ''} ${project}`.toLowerCase().includes(word.toLowerCase()));
  const all = archive.query<ArchivedSession>('sessions').filter(matches);
  const automated = new Set(folds ? automatedRuns(archive, all) : []);
  const listed = all.filter((session) => !automated.has(session));
  return {
    rows: listed.slice(0, limit).map((session) => ({ ...session, ...totalsOf(archive, session) })),
    totals: { sessions: all.length, bash_first: all.filter((session) => session.bash_first === 'on').length },
    ...(automated.size > 0 && { folded: [...automated] }),
  };
}

/** Fewer runs hide nothing, and a prompt that was sent fewer times may have been typed. */
const FEWEST_TO_FOLD = 3;

/** Sessions of at most one prompt that a program started, or that repeat one another as a script's do. */
function automatedRuns(archive: Archive, sessions: ArchivedSession[]): ArchivedSession[] {
  const short = archive.query<{ session_id: string; started_by: string; prompt: string | null }>('short-sessions');
  const repeated = [...groupBy(short, ({ prompt }) => prompt)].flatMap(([prompt, alike]) =>
    prompt !== null && alike.length >= FEWEST_TO_FOLD ? alike : [],
  );
  const byProgram = short.filter(({ started_by }) => started_by !== 'person');
  const ids = new Set([...byProgram, ...repeated].map(({ session_id }) => session_id));
  const runs = sessions.filter(({ session_id }) => ids.has(session_id));
  return runs.length >= FEWEST_TO_FOLD && runs.length < sessions.length ? runs : [];
}
