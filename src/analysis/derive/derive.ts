// Facts in, derived rows out. Pure, so the result does not depend on how or when the facts arrived.
import { costOf, type PriceList } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/facts.js';
import { Checkpoints } from '../rewind/checkpoints.js';
import { restorableSteps } from '../rewind/restorable.js';
import { CallRows } from './call-rows.js';
import { replayCalls } from './calls.js';
import { Conversation } from './conversation.js';
import { Family } from './family.js';
import { findRewinds } from './rewinds.js';
import { type Derived, nothingDerived } from './rows.js';
import type { SessionFacts, Stored } from './session-facts.js';
import { summarise, takesNoCheckpoints } from './summary.js';

/** `members` are the sessions that share records with one another: nearly always just one. */
export function deriveFamily(members: SessionFacts[], prices: PriceList): Derived[] {
  const family = new Family(members);
  return members.map((facts) => deriveSession(facts, family, prices));
}

function deriveSession(facts: SessionFacts, family: Family, prices: PriceList): Derived {
  const rows = nothingDerived(facts.key);
  const session = summarise(facts, family);
  if (!session) return rows;
  rows.sessions.push(session);

  const conversation = new Conversation(facts);
  const checkpoints = new Checkpoints(facts.checkpoints, session.project);
  const calls = replayCalls(facts, family, conversation, session.project);
  const steps = calls.flatMap((replayed) => replayed.steps);
  const { rewinds, rewound, hints } = findRewinds(facts, conversation, { steps, checkpoints });
  rows.rewinds = rewinds.filter((rewind) => family.owns(facts, rewind.rewindId));
  rows.hints = hints.map((ts) => ({ ts }));
  rows.prompts = facts.prompts.map((prompt) => ({
    prompt: prompt.id,
    owned: Number(family.owns(facts, prompt.promptId)),
    rewound: Number(rewound.has(prompt)),
  }));

  const responses = new Map<string | null, Stored<ResponseFact>>();
  for (const response of facts.responses) {
    if (response.part === 0) responses.set(response.messageId, response);
    if (!family.owns(facts, response.messageId)) continue;
    const prompt = conversation.promptOf(response);
    const fullest = family.fullestCopy(response);
    const isRewound = Number(prompt !== null && rewound.has(prompt));
    rows.turns.push({
      response: fullest.id,
      prompt: prompt?.id ?? null,
      rewound: isRewound,
      costUsd: costOf(prices, fullest),
    });
  }

  const prompts = new Map(calls.map(({ call, prompt }) => [call.id, prompt?.promptId ?? null]));
  const restorables = restorableSteps(steps, (step) => prompts.get(step.call) ?? null, checkpoints);
  if (checkpoints.isEmpty && takesNoCheckpoints(session)) {
    for (const restorable of restorables.values()) restorable.gap = 'checkpoints-off';
  }
  const callRows = new CallRows(rows, restorables);
  for (const replayed of calls) {
    const { callId, messageId } = replayed.call;
    callRows.add(replayed, family.owns(facts, callId), responses.get(messageId));
  }
  return rows;
}
