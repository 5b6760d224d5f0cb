import { BadRecord, detailJson, integer, isObject, type Json, object, objects, text } from '../fields.js';
import type { Envelope } from './envelope.js';
import { AGENT_TOOLS, type CallDetail, EDIT_TOOLS, type Facts, type ResponseFact } from './facts.js';

const SHELL_TOOLS = new Set(['Bash', 'PowerShell', 'Monitor']);
const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?js|sed|patch|diff)$/;
const MAX_SCRIPT_LENGTH = 64 * 1024;

const SETTLED =
  'part agent model version branch input cacheRead cacheWrite cacheWrite1h webSearches speed geo tier'.split(
    ' ',
  ) as (keyof ResponseFact)[];

export function decodeAssistant(record: Json, envelope: Envelope, facts: Facts): void {
  const { message } = record;
  if (!isObject(message)) throw new BadRecord('"message" is not an object');
  const messageId = text(message.id) ?? envelope.uuid;
  if (!messageId) throw new BadRecord('"message.id" is missing or not text');
  for (const block of objects(message.content)) {
    if (block.type === 'tool_use') decodeCall(block, messageId, envelope, facts);
  }

  const model = text(message.model) ?? 'unknown';
  if (model === '<synthetic>') return;
  if (message.usage != null && !isObject(message.usage)) throw new BadRecord('"usage" is not an object');
  const usage = object(message.usage);
  addResponse(facts.responses, response(usage, envelope, messageId, 0, model, message.stop_reason != null));
  let part = 0;
  for (const iteration of objects(usage.iterations)) {
    if (iteration.type !== 'advisor_message') continue;
    facts.responses.push(response(iteration, envelope, messageId, ++part, text(iteration.model) ?? 'unknown', true));
  }
}

/** Most responses take several lines that say the same. Folding those here spares the writer, which would do likewise. */
function addResponse(responses: ResponseFact[], next: ResponseFact): void {
  const last = responses.at(-1);
  if (
    last?.messageId === next.messageId &&
    last.ts <= next.ts &&
    SETTLED.every((field) => last[field] === next[field])
  ) {
    last.record = Math.max(last.record, next.record);
    last.output = Math.max(last.output, next.output);
    last.finished = Math.max(last.finished, next.finished);
  } else responses.push(next);
}

function count(usage: Json, field: string): number {
  const value = integer(usage[field] ?? 0);
  if (value === undefined || value < 0) throw new BadRecord(`"${field}" is not a count`);
  return value;
}

function response(
  usage: Json,
  { record, agent, ts, version, branch }: Envelope,
  messageId: string,
  part: number,
  model: string,
  finished: boolean,
): ResponseFact {
  const writes = object(usage.cache_creation);
  const cacheWrite1h = count(writes, 'ephemeral_1h_input_tokens');
  const splitWrites = cacheWrite1h + count(writes, 'ephemeral_5m_input_tokens');
  return {
    messageId,
    part,
    record,
    agent,
    ts,
    model,
    version,
    branch,
    input: count(usage, 'input_tokens'),
    output: count(usage, 'output_tokens'),
    cacheRead: count(usage, 'cache_read_input_tokens'),
    cacheWrite: usage.cache_creation_input_tokens == null ? splitWrites : count(usage, 'cache_creation_input_tokens'),
    cacheWrite1h,
    webSearches: count(object(usage.server_tool_use), 'web_search_requests'),
    finished: Number(finished),
    speed: text(usage.speed),
    geo: text(usage.inference_geo),
    tier: text(usage.service_tier),
  };
}

function decodeCall(block: Json, messageId: string, envelope: Envelope, facts: Facts): void {
  const callId = text(block.id);
  const tool = text(block.name);
  if (!callId || !tool) throw new BadRecord('a tool call has no id or no name');
  const input = object(block.input);
  const command = SHELL_TOOLS.has(tool) ? text(input.command) : null;
  const path = tool === 'Read' || EDIT_TOOLS.has(tool) ? text(input.file_path ?? input.notebook_path) : null;
  const { record, agent, ts, nested, line } = envelope;
  const detail = detailJson(callDetail(tool, path, input));
  facts.calls.push({ callId, record, messageId, agent, ts, tool, command, path, detail, nested, line });
}

function callDetail(tool: string, path: string | null, input: Json): CallDetail {
  if (tool === 'Read') return { offset: integer(input.offset), limit: integer(input.limit) };
  if (AGENT_TOOLS.has(tool)) return { agentType: text(input.subagent_type) ?? undefined };
  if (tool === 'Write') {
    const content = text(input.content) ?? '';
    const isScript = SCRIPT_NAME.test(path ?? '') || content.startsWith('#!');
    return isScript && content.length <= MAX_SCRIPT_LENGTH ? { script: content } : {};
  }
  return input.run_in_background === true ? { background: true } : {};
}
