// The sessions and calls that may bear on an incident, from the archive.
import type { Step, StoredCall } from '../../analysis/recover/call.js';
import type { Database } from '../../archive/connect.js';
import { groupBy } from '../../collections.js';
import { isWithin } from '../../model/paths.js';

interface NearSession {
  key: number;
  sessionId: string;
  project: string;
  startedAt: string;
  endedAt: string;
}

/** Earlier sessions tell of work that was never committed. */
const MOST_EARLIER_SESSIONS = 3;
const LONGEST_LOOK_BACK_MS = 7 * 24 * 3600_000;

/** The session, then a few before it in the same project, then all since. */
export function sessionsAround(db: Database, sessionId: string): [NearSession, ...NearSession[]] {
  const all = db
    .prepare(
      `SELECT session AS key, session_id AS sessionId, project, started_at AS startedAt, ended_at AS endedAt
       FROM derived_sessions WHERE machine = (SELECT machine FROM derived_sessions WHERE session_id = ?)
       ORDER BY started_at`,
    )
    .all(sessionId) as NearSession[];
  const own = all.find((session) => session.sessionId === sessionId) as NearSession;
  const others = all.filter(
    (other) => other !== own && (isWithin(own.project, other.project) || isWithin(other.project, own.project)),
  );
  const earlier = others.filter(
    ({ endedAt }) => endedAt < own.startedAt && Date.parse(endedAt) > Date.parse(own.startedAt) - LONGEST_LOOK_BACK_MS,
  );
  return [own, ...earlier.slice(-MOST_EARLIER_SESSIONS), ...others.filter(({ endedAt }) => endedAt >= own.startedAt)];
}

type CallRow = Omit<StoredCall, 'sessionId' | 'steps' | 'reads' | 'transcripts'> & {
  key: number;
  callFile: string;
  resultFile: string | null;
};

/** Gives a session's shell calls, and the other calls that changed or read a file. A fork's include its parent's. */
export function storedCallReader(db: Database): (session: NearSession) => StoredCall[] {
  const calls = db.prepare(
    `SELECT c.id AS key, c.call_id AS id, coalesce(p.ts, c.ts) AS promptAt, c.ts AS start,
       max(c.ts, coalesce(d.ended_at, c.ts)) AS end, c.tool, c.command, d.cwd, d.outcome,
       (SELECT path FROM sources WHERE id = c.source) AS callFile,
       (SELECT path FROM sources WHERE id = r.source) AS resultFile
     FROM derived_calls d JOIN fact_calls c ON c.id = d.call
     LEFT JOIN fact_prompts p ON p.id = d.prompt
     LEFT JOIN fact_results r ON r.session = c.session AND r.call_id = c.call_id
     WHERE d.session = ? AND d.outcome <> 'not-run'`,
  );
  const steps = db.prepare(
    `SELECT call, at, actor, path, target, kind, method, action, scope, evidence, origin
     FROM derived_steps WHERE session = ? ORDER BY position`,
  );
  const reads = db.prepare('SELECT call, path FROM derived_reads WHERE session = ? ORDER BY position');
  return ({ key: session, sessionId }) => {
    const stepsOf = groupBy(steps.all(session) as (Step & { call: number })[], ({ call }) => call);
    const readsOf = groupBy(reads.all(session) as { call: number; path: string }[], ({ call }) => call);
    return (calls.all(session) as CallRow[])
      .filter(({ key, command }) => command !== null || stepsOf.has(key) || readsOf.has(key))
      .map(({ key, callFile, resultFile, ...call }) => ({
        ...call,
        sessionId,
        steps: stepsOf.get(key) ?? [],
        reads: readsOf.get(key)?.map(({ path }) => path) ?? [],
        transcripts: [callFile, resultFile ?? callFile],
      }));
  };
}
