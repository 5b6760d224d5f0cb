// A rough test of whether a difference between two texts is the work of some commands: an edit spells out its words.
import { hunksBetween } from './patch.js';

/** Splits names at underscores, capitals and digits, since an edit may replace a part of one. */
const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{N}+|\p{L}+/gu) ?? []).map((word) => word.toLowerCase());

/** Without `\n` and `\t`, which would join the word after them. */
const wordsOfCommands = (commands: string[]) =>
  new Set(commands.flatMap((command) => [...wordsOf(command), ...wordsOf(command.replace(/\\[a-z]/g, ' '))]));

/** The words that `after` has where `before` has not, taken place by place. */
export function addedWords(before: string, after: string): string[] {
  return hunksBetween(before, after, 0).flatMap(({ lines }) => {
    const wordsOn = (sign: string) => wordsOf(lines.filter((line) => line.startsWith(sign)).join('\n'));
    const old = new Set(wordsOn('-'));
    return wordsOn('+').filter((word) => !old.has(word));
  });
}

/** Whether the commands name every word that was added. They need not name what went, as a pattern does not. */
export function explainedBy(commands: string[], before: string, after: string): boolean {
  const named = wordsOfCommands(commands);
  return addedWords(before, after).every((word) => named.has(word));
}
