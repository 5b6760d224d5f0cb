// Turns that paid to send again what their thread had already put in the prompt cache.
import type { Charges } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/responses.js';

export type RebuildCause = 'idle' | 'model-switch' | 'compaction' | 'other';

export interface Rebuild {
  cause: RebuildCause;
  tokens: number;
  /** What those tokens cost beyond reading them from the cache. Null on an unpriced model. */
  usd: number | null;
}

/** What a thread's earlier turns left for the next one. */
export interface ThreadState {
  last: ResponseFact;
  /** How long the cache lives after each use, going by the latest write. */
  lifetimeMs: number;
  compactedSince: boolean;
}

const MINUTE_MS = 60_000;
/** Claude Code rewrites the last few messages now and then. A rebuild is a miss beyond both of these. */
const SMALL_MISS = { tokens: 2000, share: 0.1 };

export function cacheLifetime({ cacheWrite, cacheWrite1h }: ResponseFact, earlierMs = 5 * MINUTE_MS): number {
  if (cacheWrite === 0) return earlierMs;
  return (cacheWrite1h > 0 ? 60 : 5) * MINUTE_MS;
}

/** Dollars for one of the tokens that the turn did not read from the cache. */
export function uncachedRate({ input, cacheWrite }: ResponseFact, charges: Charges): number {
  return input + cacheWrite === 0 ? 0 : (charges.input + charges.cacheWrite) / (input + cacheWrite);
}

/** After a long break the cache is gone whatever the model, so the break comes before a switch. */
function causeOf(turn: ResponseFact, { last, lifetimeMs, compactedSince }: ThreadState): RebuildCause {
  if (compactedSince) return 'compaction';
  if (Date.parse(turn.ts) - Date.parse(last.ts) > lifetimeMs) return 'idle';
  return turn.model === last.model ? 'other' : 'model-switch';
}

export function rebuildOf(turn: ResponseFact, charges: Charges | null, thread: ThreadState): Rebuild | null {
  const couldHaveRead = Math.min(thread.last.cacheRead + thread.last.cacheWrite, turn.context);
  const tokens = couldHaveRead - turn.cacheRead;
  if (tokens <= Math.max(SMALL_MISS.tokens, SMALL_MISS.share * couldHaveRead)) return null;
  const usd = charges && tokens * Math.max(0, uncachedRate(turn, charges) - charges.readRate);
  return { cause: causeOf(turn, thread), tokens, usd };
}
