// Which sessions need deriving, and with which others.
import type { Database } from './database/connect.js';

/** Shorter ids are a gateway's, which unrelated sessions may have too. */
const UNIQUE_ID_LENGTH = 20;

const SAME_RECORD = {
  fact_prompts: 'b.prompt_id = a.prompt_id',
  fact_calls: 'b.call_id = a.call_id',
  fact_responses: `b.message_id = a.message_id AND b.part = a.part AND b.context = a.context
    AND b.reused_under = a.reused_under AND (b.ts = a.ts OR (length(a.message_id) >= ${UNIQUE_ID_LENGTH} AND a.context > 0))`,
};

/** For each shared record, only the holders just before and after: listing them all would take quadratic time. */
function neighboursIn([table, isSame]: [string, string]): string {
  const holders = `FROM ${table} b WHERE ${isSame} AND b.session`;
  return `SELECT (SELECT max(b.session) ${holders} < :key), (SELECT min(b.session) ${holders} > :key)
    FROM ${table} a WHERE a.session = :key AND EXISTS (SELECT 1 ${holders} <> :key)`;
}

/** The SDK's fork gives prompts new uuids, and names the old ones. */
const RENAMED_PROMPTS = `
  SELECT b.session, NULL FROM fact_prompts a JOIN fact_prompts b ON b.prompt_id = a.original WHERE a.session = :key
  UNION SELECT b.session, NULL FROM fact_prompts a JOIN fact_prompts b ON b.original = a.prompt_id WHERE a.session = :key`;

/** Returns a function that gives a session and all that share records with it, directly or through others. */
export function familyFinder(db: Database): (session: number) => number[] {
  const relatives = db
    .prepare([...Object.entries(SAME_RECORD).map(neighboursIn), RENAMED_PROMPTS].join(' UNION '))
    .raw();
  return (session) => {
    const family = new Set([session]);
    for (const key of family) {
      for (const relative of (relatives.all({ key }) as (number | null)[][]).flat())
        if (relative !== null) family.add(relative);
    }
    return [...family];
  };
}

export const staleSessions = (db: Database): number[] =>
  db.prepare('SELECT id FROM session_keys WHERE stale').pluck().all() as number[];

export const hasSessions = (db: Database): boolean => db.prepare('SELECT 1 FROM derived_sessions').get() !== undefined;
