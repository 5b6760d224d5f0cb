// Sessions that share records, through forking, are derived together so that each record counts once.
import { compareText, groupBy } from '../collections.js';
import type { EventFact } from '../sources/claude/events.js';
import type { ResponseFact } from '../sources/claude/responses.js';
import type { SessionFacts, Stored } from './facts.js';
import { claimAmong, type OwnerChoice } from './ownership.js';

type Result = SessionFacts['results'][number];

/** One session's copy of a prompt, a turn or a call. */
interface Copy {
  id: string;
  ts: string;
  facts: SessionFacts;
  /** What a fork may overwrite: a prompt's hook id and folder, or the folder after a call. */
  details: (string | null | undefined)[];
}

/** The id of a response, for `owns`. */
const turnKey = ({ messageId, part, context, reusedUnder }: ResponseFact): string =>
  `${messageId} ${part} ${context} ${reusedUnder}`;

const fullness = ({ output, finished }: ResponseFact) => output * 2 + finished;

export class Family {
  /** Of the shared records only. */
  private readonly claims = new Map<string, OwnerChoice>();
  /** By the keys of the sessions that hold the records. */
  private readonly claimsByHolders = new Map<string, OwnerChoice>();
  /** For prompts that a fork gave new uuids, those that they had before. */
  private readonly originals = new Map<string, string>();
  private readonly fullest = new Map<string, Stored<ResponseFact>>();
  private readonly results = new Map<string, Result>();
  private readonly firstUnshared = new Map<SessionFacts, string>();

  constructor(readonly members: SessionFacts[]) {
    const ordered = members.toSorted((a, b) => compareText(a.sessionId, b.sessionId));
    if (members.length > 1) {
      for (const { prompts } of ordered)
        for (const { promptId, original } of prompts) if (original) this.originals.set(promptId, original);
      this.settleClaims(ordered.flatMap((facts) => this.copiesIn(facts)));
      this.settleEvents(ordered);
      for (const facts of ordered) this.noteFullest(facts);
    }
    for (const facts of ordered) {
      for (const result of facts.results) {
        if (!this.results.has(result.callId) || this.owns(facts, result.callId))
          this.results.set(result.callId, result);
      }
    }
  }

  /** Takes the id of a prompt or a call that the session holds, or the `turnKey` of a response. */
  owns(facts: SessionFacts, id: string): boolean {
    return (this.claimTo(id)?.owner ?? facts) === facts;
  }

  /** Undefined for a record that is not shared. */
  claimTo(id: string): OwnerChoice | undefined {
    return this.claims.size === 0 ? undefined : this.claims.get(this.firstIdOf(id));
  }

  ownsTurn(facts: SessionFacts, response: ResponseFact): boolean {
    return this.claims.size === 0 || this.owns(facts, turnKey(response));
  }

  ownsEvent(facts: SessionFacts, { eventKey }: EventFact): boolean {
    return this.claims.size === 0 || this.owns(facts, String(eventKey));
  }

  /** A fork made while the response streamed holds only a part of its output. */
  fullestCopy(response: Stored<ResponseFact>): Stored<ResponseFact> {
    return this.fullest.size === 0 ? response : (this.fullest.get(turnKey(response)) ?? response);
  }

  /** A fork made while a call ran holds the call but not its result. */
  resultOf(callId: string): Result | undefined {
    return this.results.get(callId);
  }

  /** The owner of the last record that the session borrowed, and the time of the first that it did not. */
  parentOf(facts: SessionFacts): { sessionId: string; forkedAt: string | undefined } | null {
    if (this.claims.size === 0) return null;
    const borrowed = this.copiesIn(facts).filter(({ id }) => !this.owns(facts, id));
    const last = borrowed.sort((a, b) => compareText(a.ts, b.ts) || compareText(a.id, b.id)).at(-1);
    const owner = last && this.claims.get(last.id)?.owner;
    return owner ? { sessionId: owner.sessionId, forkedAt: this.firstUnshared.get(facts) } : null;
  }

  /** Follows a prompt through forks of forks. */
  private firstIdOf(id: string): string {
    let first = id;
    // The bound ends a circle.
    for (let step = 0; step < this.originals.size && this.originals.has(first); step++) {
      first = this.originals.get(first) as string;
    }
    return first;
  }

  private copiesIn(facts: SessionFacts): Copy[] {
    const folders = new Map(facts.results.map(({ callId, cwd }) => [callId, cwd]));
    return [
      ...facts.prompts.map(({ promptId, ts, hookId, cwd }) => ({
        id: this.firstIdOf(promptId),
        ts,
        facts,
        details: [hookId, cwd],
      })),
      ...facts.responses.map((response) => ({ id: turnKey(response), ts: response.ts, facts, details: [] })),
      ...facts.calls.map(({ callId, ts }) => ({
        id: this.firstIdOf(callId),
        ts,
        facts,
        details: [folders.get(callId)],
      })),
    ];
  }

  private settleClaims(all: Copy[]): void {
    const shared: { holders: string; copies: Copy[] }[] = [];
    for (const copies of groupBy(all, (copy) => copy.id).values()) {
      const holders = new Set(copies.map(({ facts }) => facts.key));
      if (holders.size > 1) shared.push({ holders: [...holders].join(), copies });
      else for (const copy of copies) this.noteUnshared(copy);
    }
    // Records that the same sessions hold were copied together, so one claim settles them all.
    for (const [holders, records] of groupBy(shared, (record) => record.holders)) {
      const copies = records.flatMap((record) => record.copies);
      const claim = claimAmong(
        [...groupBy(copies, (copy) => copy.facts)].map(([facts, own]) => ({
          facts,
          variety: new Set(own.flatMap(({ details }) => details).filter(Boolean)).size,
          firstUnshared: this.firstUnshared.get(facts),
        })),
      );
      for (const { id } of copies) this.claims.set(id, claim);
      this.claimsByHolders.set(holders, claim);
    }
  }

  /** An event goes with the other records that the same sessions hold. */
  private settleEvents(members: SessionFacts[]): void {
    const copies = members.flatMap((facts) => facts.events.map(({ eventKey }) => ({ eventKey, facts })));
    for (const [eventKey, own] of groupBy(copies, (copy) => copy.eventKey)) {
      if (own.length < 2) continue;
      const holders = own.map(({ facts }) => facts.key).join();
      const claim =
        this.claimsByHolders.get(holders) ??
        claimAmong(own.map(({ facts }) => ({ facts, variety: 0, firstUnshared: this.firstUnshared.get(facts) })));
      this.claimsByHolders.set(holders, claim);
      this.claims.set(String(eventKey), claim);
    }
  }

  private noteUnshared({ facts, ts }: Copy): void {
    const first = this.firstUnshared.get(facts);
    if (first === undefined || ts < first) this.firstUnshared.set(facts, ts);
  }

  private noteFullest(facts: SessionFacts): void {
    for (const response of facts.responses) {
      const known = this.fullest.get(turnKey(response));
      const lead = known ? fullness(response) - fullness(known) : 1;
      if (lead > 0 || (lead === 0 && this.ownsTurn(facts, response))) this.fullest.set(turnKey(response), response);
    }
  }
}
