// Settles what the facts leave open when each is looked at alone. The rest of the analysis starts from the result.
import { groupBy } from '../collections.js';
import { writtenCallId } from '../sources/claude/call-ids.js';
import { recordKey } from '../sources/records/record-key.js';
import { isAgentMessage } from '../sources/records/user-text.js';
import { endingOf } from './endings.js';
import type { SessionFacts } from './facts.js';

type Response = SessionFacts['responses'][number];

/** Anthropic's own ids, which are never used twice. */
const ANTHROPIC_ID = /^msg_(?:[a-z]+_)?01[A-Za-z0-9]{22}$/;

export function prepareFacts(facts: SessionFacts): SessionFacts {
  const tools = new Map(facts.calls.map(({ callId, tool }) => [callId, tool]));
  return {
    ...facts,
    prompts: promptsOfPeople(facts),
    responses: oneRowPerResponse(facts.responses),
    calls: withoutRenamedCalls(facts.calls),
    results: facts.results.map((result) =>
      result.error === null ? result : { ...result, ending: endingOf(result, tools.get(result.callId) ?? 'Bash') },
    ),
  };
}

/** Format 1 stored other agents' messages as prompts. */
function promptsOfPeople({ prompts, events }: SessionFacts): SessionFacts['prompts'] {
  const fromAgents = new Set(events.filter(({ kind }) => kind === 'agent-message').map(({ record }) => record));
  return prompts.filter(
    ({ promptId, kind, text }) => kind !== 'note' && !isAgentMessage(text) && !fromAgents.has(recordKey(promptId)),
  );
}

/** Format 1 stored a gateway's numbered call under the id as it was written. Reading it again stored it under its own. */
function withoutRenamedCalls(calls: SessionFacts['calls']): SessionFacts['calls'] {
  const renamed = calls.filter(({ callId }) => callId.includes('@'));
  if (renamed.length === 0) return calls;
  const replaced = new Set(renamed.map(({ callId, ts }) => `${writtenCallId(callId)} ${ts}`));
  return calls.filter(({ callId, ts }) => !replaced.has(`${callId} ${ts}`));
}

/** Rows of one id with different input counts are different responses, unless the id or an empty count says otherwise. */
function oneRowPerResponse(responses: Response[]): Response[] {
  if (new Set(responses.map(({ messageId }) => messageId)).size === responses.length) return responses;
  const superseded = new Set<Response>();
  for (const rows of groupBy(responses, ({ messageId, part }) => `${part} ${messageId}`).values()) {
    if (ANTHROPIC_ID.test(rows[0]?.messageId ?? '')) {
      const fullest = rows.reduce((best, row) =>
        (row.output - best.output || row.context - best.context) > 0 ? row : best,
      );
      for (const row of rows) if (row !== fullest) superseded.add(row);
    } else {
      // A gateway that counts only at the end of the stream writes zeros on the first lines.
      const counted = new Set(rows.filter((row) => row.context > 0).map((row) => row.reusedUnder));
      for (const row of rows) if (row.context === 0 && counted.has(row.reusedUnder)) superseded.add(row);
    }
  }
  return responses.filter((response) => !superseded.has(response));
}
