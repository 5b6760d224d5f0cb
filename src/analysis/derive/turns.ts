// The rows of a session's API responses.
import { costOf, type PriceList } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import type { AgentRow } from './agents.js';
import type { Changes } from './changes.js';
import type { Session } from './session.js';

export interface TurnRow {
  /** The fullest copy, which may be another session's. */
  response: number;
  prompt: number | null;
  rewound: number;
  costUsd: number | null;
  /** Makes the message id unique. */
  idSuffix: string;
}

export interface TurnRows {
  turns: TurnRow[];
}

/** What the rest of the analysis found. */
export interface Analysed {
  changes: Changes;
  agents: AgentRow[];
}

export function deriveTurns(session: Session, { changes }: Analysed, prices: PriceList): TurnRows {
  const { facts, family, conversation } = session;
  const uses = new Map<string, number>();
  const turns: TurnRow[] = [];
  for (const response of facts.responses) {
    const use = (uses.get(response.messageId) ?? 0) + Number(response.part === 0);
    uses.set(response.messageId, use);
    if (!family.ownsTurn(facts, response)) continue;
    const prompt = conversation.promptOf(response);
    const fullest = family.fullestCopy(response);
    turns.push({
      response: fullest.id,
      prompt: prompt?.id ?? null,
      rewound: Number(prompt !== null && changes.rewound.has(prompt)),
      costUsd: costOf(prices, fullest),
      idSuffix: idSuffixOf(response, use),
    });
  }
  return { turns };
}

/** `use` counts the responses of the session that had this message id so far. */
function idSuffixOf({ part, declined }: ResponseFact, use: number): string {
  const reuse = use > 1 ? `:${use}` : '';
  return part === 0 ? reuse : `${reuse}:${declined ? 'declined' : 'advisor'}:${part}`;
}
