// API responses, and the tokens that each was billed for.

import type { Entry, Message } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { BadRecord, integer, isObject, type Json, object, objects, text } from '../records/fields.js';
import { recordKey } from '../records/record-key.js';

/** A thousand times the largest context of any model. Sums of larger counts could overflow. */
const MAX_TOKENS = 1_000_000_000;

export interface ResponseFact {
  messageId: string;
  /** 0 for the response itself. Advisor iterations and declined attempts, which are billed apart, count from 1. */
  part: number;
  /** All input tokens, cached or not. Some gateways give every response one id, and this tells most of them apart. */
  context: number;
  /** Tells the rest apart: the hash of the prompt, if the id was already used under an earlier one, and else 0. */
  reusedUnder: number;
  /** 1 for an attempt that one model began and declined, before another served the request. */
  declined: number;
  record: number;
  agent: string | null;
  ts: string;
  model: string;
  version: string | null;
  branch: string | null;
  /** The skill that it worked for. */
  skill: string | null;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
  webSearches: number;
  /** 1 when some line had a stop reason, so that the output count is final. */
  finished: number;
  speed: string | null;
  geo: string | null;
  tier: string | null;
  effort: string | null;
  /** Why the API says that the request missed the prompt cache, such as 'tools_changed'. */
  missReason: string | null;
}

export const responses: FactKind<ResponseFact> = {
  table: 'fact_responses',
  version: 3,
  columns: {
    messageId: 'key',
    part: 'key',
    context: 'key',
    reusedUnder: 'key',
    declined: 'greatest',
    record: 'greatest',
    // Some subagents replay their parent's responses. The main thread's agent is NULL, so it wins.
    agent: 'least',
    ts: 'least',
    model: 'greatest',
    version: 'greatest',
    branch: 'greatest',
    skill: 'greatest',
    input: 'greatest',
    output: 'greatest',
    cacheRead: 'greatest',
    cacheWrite: 'greatest',
    cacheWrite1h: 'greatest',
    webSearches: 'greatest',
    finished: 'greatest',
    speed: 'greatest',
    geo: 'greatest',
    tier: 'greatest',
    effort: 'greatest',
    missReason: 'greatest',
  },
  hasId: true,
  order: ['ts', 'messageId', 'part', 'context', 'reusedUnder'],
  // Format 1 remembered a forgotten response by its id alone.
  knownBy: [['messageId', 'part', 'context', 'reusedUnder'], ['messageId']],
  decode(entry, facts) {
    const { message } = entry;
    if (message?.role !== 'assistant') return;
    const { model, usage, stop_reason, diagnostics } = object(message.record.message);
    if (model === '<synthetic>') return;
    if (usage != null && !isObject(usage)) throw new BadRecord('"usage" is not an object');
    const messageId = messageIdOf(entry, message);
    const response = responseOf(message, messageId, reusedUnder(entry, message, messageId), object(usage));
    response.model = text(model) ?? 'unknown';
    response.finished = Number(stop_reason != null);
    response.effort = text(message.record.effort);
    response.missReason = text(object(object(diagnostics).cache_miss_reason).type);
    addLine(facts, response);
    for (const [index, iteration] of billedApart(object(usage)).entries()) {
      facts.push({
        ...responseOf(message, messageId, response.reusedUnder, iteration),
        part: index + 1,
        declined: Number(iteration.type === 'message'),
        model: text(iteration.model) ?? 'unknown',
      });
    }
  },
};

export function messageIdOf({ uuid }: Entry, { record }: Message): string {
  const id = text(object(record.message).id) ?? uuid;
  if (!id) throw new BadRecord('"message.id" is missing or not text');
  return id;
}

function reusedUnder({ memory }: Entry, { record, nested }: Message, messageId: string): number {
  // Only a gateway leaves out the request's id, and only a gateway reuses a response's.
  if (nested || record.requestId != null) return 0;
  if (memory.response?.messageId !== messageId) memory.response = { messageId, prompt: memory.prompt };
  return memory.prompt === null || memory.prompt === memory.response.prompt ? 0 : recordKey(memory.prompt);
}

/** The iterations whose tokens are not in the response's own figures. */
function billedApart(usage: Json): Json[] {
  if (!usage.iterations) return [];
  const iterations = objects(usage.iterations);
  const advice = iterations.filter((iteration) => iteration.type === 'advisor_message');
  const fallback = iterations.findLastIndex((iteration) => iteration.type === 'fallback_message');
  const declined = iterations
    .slice(0, Math.max(fallback, 0))
    .filter((iteration) => iteration.type === 'message' && count(iteration, 'output_tokens') > 0);
  return [...advice, ...declined];
}

function count(usage: Json, field: string): number {
  const value = integer(usage[field] ?? 0);
  if (value === undefined || value < 0) throw new BadRecord(`"${field}" is not a count`);
  if (value > MAX_TOKENS) throw new BadRecord(`"${field}" is over a billion`);
  return value;
}

function responseOf(message: Message, messageId: string, reusedUnder: number, usage: Json): ResponseFact {
  const writes = object(usage.cache_creation);
  const cacheWrite1h = count(writes, 'ephemeral_1h_input_tokens');
  const splitWrites = cacheWrite1h + count(writes, 'ephemeral_5m_input_tokens');
  const cacheWrite =
    usage.cache_creation_input_tokens == null ? splitWrites : count(usage, 'cache_creation_input_tokens');
  const input = count(usage, 'input_tokens');
  const cacheRead = count(usage, 'cache_read_input_tokens');
  return {
    messageId,
    part: 0,
    context: input + cacheRead + cacheWrite,
    reusedUnder,
    declined: 0,
    record: message.link,
    agent: message.agent,
    ts: message.ts,
    model: 'unknown',
    version: message.version,
    branch: message.branch,
    skill: text(message.record.attributionSkill),
    input,
    output: count(usage, 'output_tokens'),
    cacheRead,
    cacheWrite,
    cacheWrite1h,
    webSearches: count(object(usage.server_tool_use), 'web_search_requests'),
    finished: 1,
    speed: text(usage.speed),
    geo: text(usage.inference_geo),
    tier: text(usage.service_tier),
    effort: null,
    missReason: null,
  };
}

/** The fields that grow from one line of a response to the next. */
const GROWING: (keyof ResponseFact)[] = ['record', 'output', 'finished', 'ts'];
const SETTLED = (Object.keys(responses.columns) as (keyof ResponseFact)[]).filter((field) => !GROWING.includes(field));

/** Most responses take several lines that say the same. Folding those here spares the writer, which would do likewise. */
function addLine(facts: ResponseFact[], next: ResponseFact): void {
  const last = facts.at(-1);
  if (last && last.ts <= next.ts && SETTLED.every((field) => last[field] === next[field])) {
    last.record = Math.max(last.record, next.record);
    last.output = Math.max(last.output, next.output);
    last.finished = Math.max(last.finished, next.finished);
  } else facts.push(next);
}
