// The rows of a session's API responses: what each cost, what it worked for, and what it could have saved.
import { chargesOf, type PriceList } from '../../prices/index.js';
import type { Session } from '../../session/session.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import type { AgentRow } from '../derive/agents.js';
import type { Changes } from '../derive/changes.js';
import { hourCacheGain, type RebuildCause } from './cache-rebuilds.js';
import { type HabitRow, habitRows } from './habits.js';
import { NO_PROMPT, type SavingRow, type SpendRow, SpendSums } from './minute-sums.js';
import { type BilledTurn, savingsOf } from './savings.js';
import { Threads } from './threads.js';
import { callsByTurn, type TurnCalls } from './turn-calls.js';

/** Dollars are null on an unpriced model. */
export interface TurnRow {
  /** The fullest copy, which may be another session's. */
  response: number;
  prompt: number | null;
  skill: string | null;
  rewound: number;
  /** Makes the message id unique. */
  idSuffix: string;
  webSearches: number;
  costUsd: number | null;
  inputUsd: number | null;
  outputUsd: number | null;
  cacheReadUsd: number | null;
  cacheWriteUsd: number | null;
  cacheRebuild: RebuildCause | null;
  rebuildUsd: number | null;
  slicedPath: string | null;
  slicedBy: string | null;
  isRepeatSlice: number;
}

export interface TurnRows {
  turns: TurnRow[];
  spend: SpendRow[];
  savings: SavingRow[];
  habits: HabitRow[];
}

/** What the rest of the analysis found. */
export interface Analysed {
  changes: Changes;
  agents: AgentRow[];
}

const NO_CALLS: TurnCalls = { resultBytes: [], hung: false, slice: null, skill: null, webSearches: 0 };

export function deriveTurns(session: Session, { changes, agents }: Analysed, prices: PriceList): TurnRows {
  const { facts, family, conversation } = session;
  const callsOf = callsByTurn(session, changes);
  const agentTypes = new Map(agents.map(({ agentId, agentType }) => [agentId, agentType]));
  const skillOf = skillFinder(facts.responses);
  const threads = new Threads(facts.events);
  const sums = new SpendSums();
  const uses = new Map<string, number>();
  const turns: TurnRow[] = [];
  for (const copy of facts.responses) {
    const use = (uses.get(copy.messageId) ?? 0) + Number(copy.part === 0);
    uses.set(copy.messageId, use);
    const response = family.fullestCopy(copy);
    const calls = callsOf.get(copy.id) ?? NO_CALLS;
    // A WebSearch call is a request of its own, so the turn's usage seldom counts it.
    const webSearches = Math.max(response.webSearches, calls.webSearches);
    const billed = webSearches > 0 ? { ...response, webSearches } : response;
    const charges = chargesOf(prices, billed);
    // A fork's first turn goes on from the turns that it borrowed.
    const { rebuild, bulk, lastContext } = threads.advance(response, charges, calls.resultBytes);
    if (!family.ownsTurn(facts, copy)) continue;

    const prompt = conversation.promptOf(copy);
    const rewound = prompt !== null && changes.rewound.has(prompt);
    const promptKey = prompt?.id ?? null;
    const skill = skillOf(response, promptKey, calls);
    turns.push({
      response: response.id,
      prompt: promptKey,
      skill,
      rewound: Number(rewound),
      idSuffix: idSuffixOf(copy, use),
      webSearches,
      costUsd: charges?.total ?? null,
      inputUsd: charges?.input ?? null,
      outputUsd: charges?.output ?? null,
      cacheReadUsd: charges?.cacheRead ?? null,
      cacheWriteUsd: charges?.cacheWrite ?? null,
      cacheRebuild: rebuild?.cause ?? null,
      rebuildUsd: charges && (rebuild?.usd ?? 0),
      slicedPath: calls.slice?.path ?? null,
      slicedBy: calls.slice?.tool ?? null,
      isRepeatSlice: Number(calls.slice?.isRepeat ?? false),
    });
    const agentType = response.agent === null ? null : (agentTypes.get(response.agent) ?? null);
    const wasted = wasteOf(rewound, calls);
    const savings = charges ? savingsOf({ response, charges, rebuild, bulk, lastContext, wasted }) : {};
    const hourCacheUsd = charges ? hourCacheGain(response, charges, rebuild) : 0;
    sums.add(billed, { prompt: promptKey ?? NO_PROMPT, agentType, skill }, charges, savings, hourCacheUsd);
  }
  return { turns, ...sums.rows(), habits: habitRows(changes) };
}

function wasteOf(rewound: boolean, { hung, slice }: TurnCalls): BilledTurn['wasted'] {
  if (rewound) return 'rewound';
  if (hung) return 'hangs';
  return slice?.isRepeat && !slice.isWatching ? 'repeat-slices' : null;
}

/**
 * Newer versions of Claude Code record which skill a turn worked for. Where a session has no such record, a skill is
 * taken to run from its Skill call to the end of that prompt. The function takes the turns oldest first.
 */
function skillFinder(responses: ResponseFact[]) {
  const recorded = responses.some(({ skill }) => skill !== null);
  const running = new Map<string, string>();
  return (turn: ResponseFact, prompt: number | null, calls: TurnCalls): string | null => {
    if (recorded) return turn.skill;
    const thread = `${prompt} ${turn.agent}`;
    const skill = running.get(thread) ?? null;
    if (calls.skill !== null) running.set(thread, calls.skill);
    return skill;
  };
}

/** `use` counts the responses of the session that had this message id so far. */
function idSuffixOf({ part, declined }: ResponseFact, use: number): string {
  const reuse = use > 1 ? `:${use}` : '';
  return part === 0 ? reuse : `${reuse}:${declined ? 'declined' : 'advisor'}:${part}`;
}
