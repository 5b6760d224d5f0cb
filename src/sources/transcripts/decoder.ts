import { decodeCheckpoint } from '../claude/checkpoints.js';
import { ALL_KINDS, type Facts, noFacts } from '../kinds.js';
import { entryOf, type Memory } from '../records/entry.js';
import { BadRecord, isObject, text } from '../records/fields.js';

const DECODERS = ALL_KINDS.flatMap(([name, { decode }]) => (decode ? { name, decode } : []));

/** Turns the records of one file, in order, into facts. */
export class Decoder {
  private sessions = new Map<string, Facts>();
  /** The current session's; before any is named, those of the first that will be. */
  private facts = noFacts();

  constructor(readonly memory: Memory) {
    this.take();
  }

  /** Hands over the facts so far, by session. */
  take(): Map<string, Facts> {
    const taken = this.sessions;
    this.sessions = new Map();
    if (this.memory.session) {
      this.facts = noFacts();
      this.sessions.set(this.memory.session, this.facts);
    }
    return taken;
  }

  /** Throws `BadRecord` for a record that cannot be used. A record of unknown type is no error. */
  add(record: unknown, line: number): void {
    if (!isObject(record)) throw new BadRecord('not a JSON object');
    // Cowork keeps a signed copy of the messages beside each transcript.
    if (record._audit_timestamp !== undefined) return;
    this.enter(text(record.sessionId));
    const entry = entryOf(record, line, this.memory);
    decodeCheckpoint(record, this.facts.snapshots);
    for (const { name, decode } of DECODERS) decode(entry, this.facts[name]);
    if (entry.problem) throw entry.problem;
    if (entry.message) this.memory.ts = entry.message.ts;
  }

  private enter(session: string | null): void {
    if (!session || session === this.memory.session) return;
    if (this.memory.session) this.facts = this.sessions.get(session) ?? noFacts();
    this.sessions.set(session, this.facts);
    this.memory.session = session;
  }
}
