import { BadRecord, contentTexts, type Json, object, objects, text } from '../fields.js';
import { decodeResult } from './decode-result.js';
import type { Envelope } from './envelope.js';
import type { Facts, PromptFact } from './facts.js';

const EXCERPT_LENGTH = 300;
const SHELL_OUTPUT = /^<bash-std(?:out|err)>/;
const NOT_A_PROMPT = /^(?:<local-command-std(?:out|err)>|<task-notification>|\[Request interrupted)/;
const ADDED_BY_CLIENT = /^<(?:ide_\w+|system-reminder)>/;

/** Returns the prompt, if the record is one. */
export function decodeUser(record: Json, envelope: Envelope, facts: Facts): PromptFact | null {
  const { content } = object(record.message);
  if (typeof content !== 'string' && !Array.isArray(content)) {
    throw new BadRecord('"message.content" is neither text nor a list');
  }
  const results = objects(content).filter((block) => block.type === 'tool_result');
  for (const block of results) decodeResult(block, record, envelope, facts);
  if (results.length > 0 || record.isMeta === true || record.isCompactSummary === true) return null;

  const parts = contentTexts(content);
  const said = (parts.find((part) => !ADDED_BY_CLIENT.test(part)) ?? parts[0] ?? '').trimStart();
  const { uuid, parentUuid, ts, agent, cwd, version, line } = envelope;
  if (agent) {
    if (said === 'Warmup') facts.marks.push({ kind: 'warm-up', value: agent, line });
    return null;
  }
  if (SHELL_OUTPUT.test(said)) {
    if (parentUuid) facts.results.push({ callId: parentUuid, ts, cwd, ending: 'ok', detail: null, nested: 0, line });
    return null;
  }
  if (NOT_A_PROMPT.test(said)) return null;
  if (!uuid) throw new BadRecord('a prompt has no "uuid"');

  const { kind, words } = classify(said);
  if (kind === 'shell') {
    const call = { callId: uuid, record: envelope.record, ts, tool: '!', command: words, line };
    facts.calls.push({ ...call, messageId: null, agent: null, path: null, detail: null, nested: 0 });
  }
  const permissionMode = text(record.permissionMode);
  const prompt = { promptId: uuid, ts, kind, text: words.slice(0, EXCERPT_LENGTH), permissionMode, cwd, version };
  facts.prompts.push(prompt);
  return prompt;
}

function classify(said: string): { kind: PromptFact['kind']; words: string } {
  if (said.startsWith('<bash-input>')) return { kind: 'shell', words: inside('bash-input', said) };
  if (!said.startsWith('<command-name>') && !said.startsWith('<command-message>')) return { kind: 'text', words: said };
  const name = inside('command-name', said) || inside('command-message', said);
  return { kind: 'slash', words: `${name} ${inside('command-args', said)}`.trim() };
}

function inside(tag: string, said: string): string {
  const start = said.indexOf(`<${tag}>`);
  const end = said.lastIndexOf(`</${tag}>`);
  return start < 0 ? '' : said.slice(start + tag.length + 2, end < 0 ? undefined : end).trim();
}
