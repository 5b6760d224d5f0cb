// Finds the secrets in a text, and hides them. Each finder takes linear time.
import { findAssigned } from './assignments.js';
import { findInCommands } from './commands.js';
import { findInPhrases } from './phrases.js';
import { findPrivateKeys } from './private-keys.js';
import { merged, type TextSpan } from './span.js';
import { findTokens } from './tokens.js';
import { findInUrls } from './urls.js';

export const MASK = '[masked]';

const FINDERS = [findTokens, findPrivateKeys, findInUrls, findInPhrases, findAssigned, findInCommands];
/** Most values in a report are ids, dates and plain paths, in which nothing but a token could hide. */
const HAS_SYNTAX = /[\s=>(]|:\/\/|:\D/;

/** Where the secrets are, in order and without overlap. */
function findSecrets(text: string): TextSpan[] {
  return merged(HAS_SYNTAX.test(text) ? FINDERS.flatMap((find) => find(text)) : findTokens(text));
}

export function hide(text: string, secrets: TextSpan[]): string {
  let shown = '';
  let position = 0;
  for (const { start, end } of secrets) {
    shown += text.slice(position, start) + MASK;
    position = end;
  }
  return shown + text.slice(position);
}

export const maskText = (text: string): string => hide(text, findSecrets(text));
