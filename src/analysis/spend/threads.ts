// Follows each thread from turn to turn, since what a turn could have saved depends on the one before it.
import { groupBy } from '../../collections.js';
import type { Charges } from '../../prices/index.js';
import type { EventFact } from '../../sources/claude/events.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import { UNNAMED_AGENT } from '../../sources/records/entry.js';
import { cacheLifetime, type Rebuild, rebuildOf } from './cache-rebuilds.js';
import { type Bulk, bulkAfter, NO_BULK } from './savings.js';

/** How a turn's context relates to that of the turn before it. */
export interface Continuation {
  rebuild: Rebuild | null;
  bulk: Bulk;
  /** 0 for the first turn of a thread. */
  lastContext: number;
}

interface Thread {
  last: ResponseFact;
  lifetimeMs: number;
  bulk: Bulk;
  resultBytes: number[];
}

const FRESH_START: Continuation = { rebuild: null, bulk: NO_BULK, lastContext: 0 };

export class Threads {
  private readonly threads = new Map<string | null, Thread>();
  /** By agent, the newest first, so that those already passed come off the end. */
  private readonly compactions: Map<string | null, EventFact[]>;

  constructor(events: EventFact[]) {
    this.compactions = groupBy(events.filter(({ kind }) => kind === 'compaction').reverse(), ({ agent }) => agent);
  }

  /** Takes the turns oldest first, each with the sizes of the results of its calls. */
  advance(turn: ResponseFact, charges: Charges | null, resultBytes: number[]): Continuation {
    // An advisor has a context of its own. On 1.0.x, the turns of different subagents cannot be told apart.
    if (turn.part > 0 || turn.agent === UNNAMED_AGENT || turn.context === 0) return FRESH_START;
    const compactedSince = this.passCompactions(turn);
    const thread = this.threads.get(turn.agent);
    const bulk = thread && !compactedSince ? bulkAfter(thread.last, thread.bulk, thread.resultBytes, turn) : NO_BULK;
    this.threads.set(turn.agent, {
      last: turn,
      lifetimeMs: cacheLifetime(turn, thread?.lifetimeMs),
      bulk,
      resultBytes,
    });
    if (!thread) return FRESH_START;
    const rebuild = rebuildOf(turn, charges, { last: thread.last, lifetimeMs: thread.lifetimeMs, compactedSince });
    return { rebuild, bulk, lastContext: thread.last.context };
  }

  private passCompactions({ agent, ts }: ResponseFact): boolean {
    const ahead = this.compactions.get(agent) ?? [];
    const before = ahead.length;
    while (ahead.length > 0 && (ahead.at(-1) as EventFact).ts <= ts) ahead.pop();
    return ahead.length < before;
  }
}
