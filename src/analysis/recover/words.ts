// An edit spells out the words that it writes, which gives a rough test of whether a difference is its work.
import { hunksBetween } from './patch.js';

/** Splits names at underscores, capitals and digits, since an edit may replace a part of one. */
const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{N}+|\p{L}+/gu) ?? []).map((word) => word.toLowerCase());

/** Without `\n` and `\t`, which would join the word after them. */
export const wordsOfCommands = (commands: string[]): Set<string> =>
  new Set(commands.flatMap((command) => [...wordsOf(command), ...wordsOf(command.replace(/\\[a-z]/g, ' '))]));

/** The words that `after` has where `before` has not, taken place by place. */
export function addedWords(before: string, after: string): string[] {
  return hunksBetween(before, after, 0).flatMap(({ lines }) => {
    const wordsOn = (sign: string) => wordsOf(lines.filter((line) => line.startsWith(sign)).join('\n'));
    const old = new Set(wordsOn('-'));
    return wordsOn('+').filter((word) => !old.has(word));
  });
}

/**
 * Whether the other work, by which `real` differs from `replayed`, holds a word that the edit from `old` writes. The edit
 * may then have changed those lines too.
 */
export function reachesOtherWork(old: string, replayed: string, real: string): boolean {
  const written = new Set(addedWords(old, replayed));
  return addedWords(replayed, real).some((word) => written.has(word));
}
