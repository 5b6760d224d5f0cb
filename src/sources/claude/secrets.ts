// Secrets in what tools printed and in what the user wrote. Neither text is stored whole, so they are noted while it is read.
import { loneValueIn, type Secret, secretsInOutput, secretsInWords } from '../../model/secrets/exposed.js';
import { holdsMadeUpSecrets } from '../../model/secrets/files.js';
import type { Entry } from '../records/entry.js';
import type { FactKind } from '../records/fact-kind.js';
import { contentTexts, object, text, time } from '../records/fields.js';
import { wordsIn } from '../records/user-text.js';
import { idOfAnsweredCall } from './call-ids.js';

export interface SecretFact extends Secret {
  /** The call that printed it, or the prompt that it came with or after. */
  origin: string;
  how: 'printed' | 'typed';
  ts: string;
  line: number;
}

type Found = Pick<SecretFact, 'how'> & { origin: string | null; secrets: Secret[] };

export const secrets: FactKind<SecretFact> = {
  table: 'fact_secrets',
  version: 2,
  columns: {
    origin: 'key',
    secretId: 'key',
    how: 'key',
    kind: 'preferred',
    name: 'preferred',
    path: 'preferred',
    ts: 'preferred',
    line: 'preferred',
  },
  hasSource: true,
  preference: (row) => [`${row}.name IS NULL`, `${row}.ts`],
  order: ['ts', 'origin', 'secretId', 'how'],
  text: ['name', 'path'],
  knownBy: [['origin']],
  decode(entry, facts) {
    for (const { origin, how, secrets } of foundIn(entry)) {
      const ts = secrets.length > 0 && (time(entry.record.timestamp) ?? entry.memory.ts);
      if (origin && ts) for (const secret of secrets) facts.push({ ...secret, origin, how, ts, line: entry.line });
    }
  },
};

function printed(origin: string | null, output: string): Found {
  const found = secretsInOutput(output);
  // One place is stored for each, and a copy in a test must not stand for one that is also in a real file.
  const isInRealFile = ({ path }: Secret) => !holdsMadeUpSecrets(path ?? '');
  const realIds = new Set(found.filter(isInRealFile).map(({ secretId }) => secretId));
  const secrets = found.filter((secret) => isInRealFile(secret) || !realIds.has(secret.secretId));
  return { origin, how: 'printed', secrets: secrets.length > 0 ? secrets : loneValueIn(output) };
}

const typed = (origin: string | null, words: string): Found => ({
  origin,
  how: 'typed',
  secrets: secretsInWords(words),
});

function foundIn(entry: Entry): Found[] {
  const { record, message, uuid } = entry;
  if (record.type === 'attachment') return inAttachment(entry);
  if (message?.role !== 'user') return [];
  const { userText, agent, blocks } = message;
  if (!userText)
    return blocks.flatMap(({ tool_use_id: id, content }) =>
      typeof id === 'string' ? printed(idOfAnsweredCall(id, entry), contentTexts(content).join('\n')) : [],
    );
  if (agent) return [];
  if (userText.kind === 'shell-output')
    return [printed(text(record.parentUuid), userText.words.replace(/<\/?bash-std\w+>/g, '\n'))];
  return userText.kind === 'text' || userText.kind === 'slash' ? [typed(uuid, userText.words)] : [];
}

/** A message that was sent in the middle of a turn, a file that was named with `@`, or lines selected in an editor. */
function inAttachment({ record, memory }: Entry): Found[] {
  const { type, prompt, filename, content } = object(record.attachment);
  if (type === 'queued_command') return [typed(memory.prompt, wordsIn(prompt))];
  if (type !== 'file' && type !== 'selected_lines_in_ide') return [];
  const shown = text(content) ?? text(object(object(content).file).content) ?? '';
  const secrets = secretsInOutput(shown).map((secret) => ({ ...secret, path: text(filename) }));
  return [{ origin: memory.prompt, how: 'printed', secrets }];
}
