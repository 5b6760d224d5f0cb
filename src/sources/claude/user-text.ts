// Many records of type `user` were not written by the user. This tells them apart.
import { contentTexts, type Json, object, text } from '../fields.js';

export interface UserText {
  kind:
    | 'text'
    | 'slash'
    | 'shell' // a command run with `!`
    | 'shell-output'
    | 'interrupt'
    | 'agent-message' // from a teammate, a background task or a schedule
    | 'other'; // summaries, reminders and the output of slash commands
  words: string;
}

const ADDED_BY_CLAUDE_CODE = /^<(?:ide_\w+|system-reminder)>/;
const AGENT_MESSAGE = /^<(?:task-notification|teammate-message)[ >]/;

export const isAgentMessage = (words: string): boolean => AGENT_MESSAGE.test(words);

export const isFromAnotherAgent = (origin: unknown): boolean => (text(object(origin).kind) ?? 'human') !== 'human';

export function wordsIn(content: unknown): string {
  const parts = contentTexts(content);
  return (parts.find((part) => !ADDED_BY_CLAUDE_CODE.test(part)) ?? parts[0] ?? '').trimStart();
}

export function userTextOf(record: Json): UserText {
  if (record.isMeta === true || record.isCompactSummary === true) return { kind: 'other', words: '' };
  const words = wordsIn(object(record.message).content);
  if (/^<bash-std(?:out|err)>/.test(words)) return { kind: 'shell-output', words };
  if (/^<local-command-std(?:out|err)>/.test(words)) return { kind: 'other', words };
  if (words.startsWith('[Request interrupted')) return { kind: 'interrupt', words };
  if (isAgentMessage(words) || isFromAnotherAgent(record.origin)) return { kind: 'agent-message', words };
  if (words.startsWith('<bash-input>')) return { kind: 'shell', words: inside('bash-input', words) };
  if (!words.startsWith('<command-name>') && !words.startsWith('<command-message>')) return { kind: 'text', words };
  const name = inside('command-name', words) || inside('command-message', words);
  return { kind: 'slash', words: `${name} ${inside('command-args', words)}`.trim() };
}

/** The text between a pair of tags; '' if there is none. */
export function inside(tag: string, words: string): string {
  const start = words.indexOf(`<${tag}>`);
  const end = words.lastIndexOf(`</${tag}>`);
  return start < 0 ? '' : words.slice(start + tag.length + 2, end < 0 ? undefined : end).trim();
}
