// Turns that paid to send again what their thread had already put in the prompt cache.
import type { Charges } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/responses.js';

export type RebuildCause =
  'idle' | 'model-switch' | 'compaction' | 'system' | 'tools' | 'messages' | 'setting' | 'other';

export interface Rebuild {
  cause: RebuildCause;
  tokens: number;
  /** What those tokens cost beyond reading them from the cache. Null on an unpriced model. */
  usd: number | null;
  /** A five-minute cache expired during a break that the one-hour cache would have outlasted. */
  afterShortBreak: boolean;
}

/** What a thread's earlier turns left for the next one. */
export interface ThreadState {
  last: ResponseFact;
  /** How long the cache lives after each use, going by the latest write. */
  lifetimeMs: number;
  compactedSince: boolean;
}

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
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

/** The API's other reasons, such as 'unavailable', name no cause. */
const RECORDED_CAUSES = new Map<string | null, RebuildCause>([
  ['model_changed', 'model-switch'],
  ['system_changed', 'system'],
  ['tools_changed', 'tools'],
  ['messages_changed', 'messages'],
]);

const pauseBefore = (turn: ResponseFact, last: ResponseFact) => Date.parse(turn.ts) - Date.parse(last.ts);

/** Not every record has an effort or a speed, so a missing one is no change. */
function changedSetting(turn: ResponseFact, last: ResponseFact): boolean {
  const changedEffort = turn.effort !== null && last.effort !== null && turn.effort !== last.effort;
  return changedEffort || (turn.speed === 'fast') !== (last.speed === 'fast');
}

/** What makes the request differ from the one that filled the cache, if the records show it. */
function changeBefore(turn: ResponseFact, last: ResponseFact): RebuildCause | null {
  if (turn.model !== last.model) return 'model-switch';
  return RECORDED_CAUSES.get(turn.missReason) ?? (changedSetting(turn, last) ? 'setting' : null);
}

/** After a long break the cache is gone whatever else changed, so the break comes first. */
function causeOf(turn: ResponseFact, { last, lifetimeMs, compactedSince }: ThreadState): RebuildCause {
  if (compactedSince) return 'compaction';
  if (pauseBefore(turn, last) > lifetimeMs) return 'idle';
  return changeBefore(turn, last) ?? 'other';
}

export function rebuildOf(turn: ResponseFact, charges: Charges | null, thread: ThreadState): Rebuild | null {
  const couldHaveRead = Math.min(thread.last.cacheRead + thread.last.cacheWrite, turn.context);
  const tokens = couldHaveRead - turn.cacheRead;
  if (tokens <= Math.max(SMALL_MISS.tokens, SMALL_MISS.share * couldHaveRead)) return null;
  const usd = charges && tokens * Math.max(0, uncachedRate(turn, charges) - charges.readRate);
  const cause = causeOf(turn, thread);
  const afterShortBreak =
    cause === 'idle' && pauseBefore(turn, thread.last) <= HOUR_MS && changeBefore(turn, thread.last) === null;
  return { cause, tokens, usd, afterShortBreak };
}

/** What the turn would have saved with the one-hour cache. It is negative when dearer writes are all that it brings. */
export function hourCacheGain(turn: ResponseFact, charges: Charges, rebuild: Rebuild | null): number {
  const spared = rebuild?.afterShortBreak ? rebuild : null;
  const dearerWrites = Math.max(0, turn.cacheWrite - turn.cacheWrite1h - (spared?.tokens ?? 0));
  return (spared?.usd ?? 0) - dearerWrites * charges.hourSurcharge;
}
