// What `forget` removed must neither stay in the kept folder nor come back into it.
import { attempt } from '../../attempt.js';
import { contentTexts, type Json, object, objects, text } from '../../sources/records/fields.js';
import { recordKey } from '../../sources/records/record-key.js';
import { sessionByPath } from '../../sources/transcripts/layout.js';
import { transcriptBytes, transcriptLines } from '../../sources/transcripts/records.js';
import type { Database } from '../database/connect.js';

/** Returns a function that says whether a file belongs to one of the sessions. */
export function belongingTo(db: Database, sessionIds: string[]): (path: string) => boolean {
  if (sessionIds.length === 0) return () => false;
  // A transcript may have been renamed, and the subagents' of 2.0.x are not named after their session.
  const sql = `SELECT path FROM sources
    WHERE kind = 'transcript' AND bookmark ->> 'session' IN (SELECT value FROM json_each(?))`;
  const [ids, paths] = [new Set(sessionIds), new Set(db.prepare(sql).pluck().all(JSON.stringify(sessionIds)))];
  return (path) => ids.has(sessionByPath(path)) || paths.has(path);
}

export class Forgotten {
  readonly owns: (path: string) => boolean;
  private readonly sessions: Set<string>;
  private records: Set<unknown> | undefined;

  constructor(private readonly db: Database) {
    const ids = db.prepare('SELECT session_id FROM session_keys WHERE forgotten').pluck().all() as string[];
    this.sessions = new Set(ids);
    this.owns = belongingTo(db, ids);
  }

  /** A fork's transcript repeats its parent's records. Each leaves an empty line, so that the others keep theirs. */
  async *withoutTheirRecords(transcript: string): AsyncGenerator<Buffer> {
    if (this.sessions.size === 0) return yield* transcriptBytes(transcript);
    let isForgotten = false;
    for await (const line of transcriptLines(transcript)) {
      const bytes = Buffer.from(line, 'latin1');
      const record = object(attempt(() => JSON.parse(bytes.toString())));
      const names = namesOf(record);
      // What has no name of its own, such as a reply or an attachment, goes with the message before it.
      if (names.length > 0) isForgotten = names.some((name) => this.hasRecord(name));
      yield isForgotten || this.sessions.has(text(record.sessionId) ?? '') ? Buffer.from('\n') : bytes;
    }
  }

  private hasRecord(name: string): boolean {
    this.records ??= new Set(this.db.prepare('SELECT record FROM forgotten_records').pluck().all());
    return this.records.has(recordKey(name));
  }
}

const COMMAND_OUTPUT = /^<(?:bash|local-command)-std/;

/** The ids by which the archive knows a call, a result or a prompt. */
function namesOf(record: Json): string[] {
  const { content } = object(record.message);
  const present = (...values: unknown[]) => values.flatMap((value) => text(value) ?? []);
  if (record.type === 'assistant') return present(...objects(content).map((block) => block.id));
  if (record.type !== 'user' || record.isMeta === true || record.isCompactSummary === true) return [];
  const calls = present(...objects(content).map((block) => block.tool_use_id));
  if (calls.length > 0 || COMMAND_OUTPUT.test(contentTexts(content)[0] ?? '')) return calls;
  return present(record.uuid, object(record.forkedFrom).messageUuid);
}
