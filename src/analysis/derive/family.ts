// Sessions that share records, through forking, are derived together so that each record counts once.
import { compareText, groupBy } from '../../collections.js';
import type { ResponseFact, ResultFact } from '../../sources/claude/facts.js';
import { marksOf, type SessionFacts, type Stored } from './session-facts.js';

const idsOf = (facts: SessionFacts): { id: string; ts: string }[] => [
  ...facts.prompts.map(({ promptId, ts }) => ({ id: promptId, ts })),
  ...facts.responses.map(({ messageId, ts }) => ({ id: messageId, ts })),
  ...facts.calls.map(({ callId, ts }) => ({ id: callId, ts })),
];

const turnId = ({ messageId, part }: ResponseFact) => `${part}:${messageId}`;
const size = (response: ResponseFact) => response.output * 2 + response.finished;

export class Family {
  /** Of the shared records only. */
  private readonly owners = new Map<string, SessionFacts>();
  private readonly fullest = new Map<string, Stored<ResponseFact>>();
  private readonly results = new Map<string, ResultFact>();
  private readonly firstUnshared = new Map<SessionFacts, string>();

  constructor(members: SessionFacts[]) {
    const ordered = members.toSorted((a, b) => compareText(a.sessionId, b.sessionId));
    for (const { results } of ordered) for (const result of results) this.results.set(result.callId, result);
    if (members.length > 1) this.shareOut(ordered);
  }

  /** Takes the id of a prompt, a message or a call that `facts` holds. */
  owns(facts: SessionFacts, id: string): boolean {
    return (this.owners.get(id) ?? facts) === facts;
  }

  fullestCopy(response: Stored<ResponseFact>): Stored<ResponseFact> {
    return (this.fullest.size > 0 && this.fullest.get(turnId(response))) || response;
  }

  /** A fork made while a call ran holds the call but not its result. */
  resultOf(callId: string): ResultFact | undefined {
    return this.results.get(callId);
  }

  /** The owner of the last record that the session borrowed, and the time of the first that it did not. */
  parentOf(facts: SessionFacts): { sessionId: string; forkedAt: string | undefined } | null {
    if (this.owners.size === 0) return null;
    const borrowed = idsOf(facts).filter(({ id }) => !this.owns(facts, id));
    const last = borrowed.sort((a, b) => compareText(a.ts, b.ts) || compareText(a.id, b.id)).at(-1);
    const owner = last && this.owners.get(last.id);
    return owner ? { sessionId: owner.sessionId, forkedAt: this.firstUnshared.get(facts) } : null;
  }

  private shareOut(members: SessionFacts[]): void {
    const records = members.flatMap((facts) => idsOf(facts).map((record) => ({ ...record, facts })));
    const shared = new Map<string, SessionFacts[]>();
    for (const [id, copies] of groupBy(records, (record) => record.id)) {
      const holders = [...new Set(copies.map((copy) => copy.facts))];
      if (holders.length > 1) shared.set(id, holders);
      else
        for (const { facts, ts } of copies)
          if (ts < (this.firstUnshared.get(facts) ?? '~')) this.firstUnshared.set(facts, ts);
    }

    // Only some record types name their session, so what one copied record says is taken to hold for all.
    const origins = new Map(members.map((facts) => [facts, new Set(marksOf(facts, 'origin'))]));
    const start = (facts: SessionFacts) => this.firstUnshared.get(facts) ?? '';
    for (const [id, holders] of shared) {
      const isCopy = (facts: SessionFacts) => Number(holders.some((other) => origins.get(facts)?.has(other.sessionId)));
      const [owner] = holders.toSorted((a, b) => isCopy(a) - isCopy(b) || compareText(start(a), start(b)));
      this.owners.set(id, owner as SessionFacts);
    }

    for (const facts of members) {
      for (const response of facts.responses) {
        const known = this.fullest.get(turnId(response));
        const lead = known ? size(response) - size(known) : 1;
        if (lead > 0 || (lead === 0 && this.owns(facts, response.messageId)))
          this.fullest.set(turnId(response), response);
      }
    }
  }
}
