// Which of a turn's dollars could have been saved. Each saving takes a different part of the turn's bill:
//
//   the surcharge on tokens that missed the cache    a cache rebuild
//   all the rest, if the turn was rewound            rewound
//   its new input                                    large results
//   its old input and its output                     a hang or a repeated slice, if the turn was one
//   or else, of its old input                        large results, then what is still above the long-context line
import type { Charges } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import { type Rebuild, type RebuildCause, uncachedRate } from './cache-rebuilds.js';

export type SavingName =
  `cache-${RebuildCause}` | 'rewound' | 'hangs' | 'repeat-slices' | 'large-results' | 'long-context';

export type Savings = Partial<Record<SavingName, number>>;

const LONG_CONTEXT_TOKENS = 200_000;
const LARGE_RESULT_BYTES = 10_000;
/** Code has fewer, so this errs towards too small a saving. */
const BYTES_PER_TOKEN = 4;

/** The tokens in a turn's context that are there only because results were large. */
export interface Bulk {
  /** Those that came in with this turn. */
  added: number;
  /** Those that were there before. */
  kept: number;
}

export const NO_BULK: Bulk = { added: 0, kept: 0 };

/** `resultBytes` are the sizes of the results of the calls that `last` made. */
export function bulkAfter(last: ResponseFact, bulk: Bulk, resultBytes: number[], turn: ResponseFact): Bulk {
  const growth = turn.context - last.context;
  let excessBytes = 0;
  for (const bytes of resultBytes) excessBytes += Math.max(0, bytes - LARGE_RESULT_BYTES);
  return {
    // Claude Code may send only the start of a result, so the context must show that it grew.
    added: Math.min(excessBytes / BYTES_PER_TOKEN, Math.max(0, growth)),
    // A context that shrinks is taken to have lost the large results first.
    kept: Math.max(0, bulk.kept + bulk.added + Math.min(0, growth)),
  };
}

export interface BilledTurn {
  response: ResponseFact;
  charges: Charges;
  rebuild: Rebuild | null;
  bulk: Bulk;
  /** The context of the turn before it in its thread; 0 if there is none. */
  lastContext: number;
  /** Why the turn need not have been taken at all. */
  wasted: 'rewound' | 'hangs' | 'repeat-slices' | null;
}

/** The part of the context that an earlier turn had already sent, and its price once any rebuild is counted. */
function oldInput({ response, charges, rebuild, lastContext }: BilledTurn) {
  const readAgain = response.cacheRead + (rebuild?.tokens ?? 0);
  if (readAgain > 0 || response.cacheWrite > 0) return { tokens: readAgain, rate: charges.readRate };
  // Some gateways do not cache at all.
  return { tokens: Math.min(lastContext, response.context), rate: uncachedRate(response, charges) };
}

export function savingsOf(turn: BilledTurn): Savings {
  const { response, charges, rebuild, bulk, wasted } = turn;
  const savings: Savings = {};
  if (rebuild?.usd) savings[`cache-${rebuild.cause}`] = rebuild.usd;
  if (wasted === 'rewound') return { ...savings, rewound: charges.total - (rebuild?.usd ?? 0) };

  const old = oldInput(turn);
  const added = Math.min(bulk.added, response.context - old.tokens);
  savings['large-results'] = added * uncachedRate(response, charges);
  if (wasted) return { ...savings, [wasted]: old.tokens * old.rate + charges.output };

  const kept = Math.min(bulk.kept, old.tokens);
  savings['large-results'] += kept * old.rate;
  const aboveTheLine = response.context - added - kept - LONG_CONTEXT_TOKENS;
  if (aboveTheLine > 0) savings['long-context'] = Math.min(aboveTheLine, old.tokens - kept) * old.rate;
  return savings;
}
