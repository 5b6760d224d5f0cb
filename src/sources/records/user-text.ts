// Many records of type `user` were not written by the user. This tells them apart.
import { contentTexts, type Json, object, objects, text } from './fields.js';

export interface UserText {
  kind:
    | 'text'
    | 'slash'
    | 'shell' // a command run with `!`
    | 'shell-output'
    | 'interrupt'
    | 'note' // nothing but what an editor, a hook or Claude Code added
    | 'agent-message' // from a teammate, a background task or a schedule
    | 'other'; // summaries, reminders and the output of slash commands
  words: string;
}

const NOTE_START =
  /^<(ide_\w+|system[-_](?:reminder|instruction)|browser_instruction|local-command-caveat|[a-z-]+-hook)>/;
const AGENT_MESSAGE =
  /^(?:Another Claude session sent a message:\s*)?<(?:(?:task|agent|bash)-notification|(?:teammate|agent|cross-session)-message)[ >]/;

export const isAgentMessage = (words: string): boolean => AGENT_MESSAGE.test(words);

export const isFromAnotherAgent = (origin: unknown): boolean => (text(object(origin).kind) ?? 'human') !== 'human';

/** A note is a part of its own, or comes before the user's words in the same part. */
function afterNotes(part: string): string {
  let rest = part.trimStart();
  for (let note = NOTE_START.exec(rest); note; note = NOTE_START.exec(rest)) {
    const closing = `</${note[1]}>`;
    const end = rest.indexOf(closing);
    if (end < 0) break;
    rest = rest.slice(end + closing.length).trimStart();
  }
  return rest;
}

export const wordsIn = (content: unknown): string => contentTexts(content).map(afterNotes).find(Boolean) ?? '';

const hasNote = (content: unknown) => contentTexts(content).some((part) => NOTE_START.test(part.trimStart()));

/** Someone can send a picture or a document with no words. */
const isAllText = (content: unknown) => objects(content).every(({ type }) => type === 'text');

export function userTextOf(record: Json): UserText {
  if (record.isMeta === true || record.isCompactSummary === true) return { kind: 'other', words: '' };
  const { content } = object(record.message);
  const words = wordsIn(content);
  if (/^<bash-std(?:out|err)>/.test(words)) return { kind: 'shell-output', words };
  if (/^<local-command-std(?:out|err)>/.test(words)) return { kind: 'other', words };
  if (words.startsWith('[Request interrupted')) return { kind: 'interrupt', words };
  if (isAgentMessage(words) || isFromAnotherAgent(record.origin)) return { kind: 'agent-message', words };
  if (words === '' && hasNote(content) && isAllText(content)) return { kind: 'note', words };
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
