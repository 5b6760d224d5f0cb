// An edit spells out the words that it writes, which gives a rough test of whether a difference is its work.
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { hunksBetween } from './patch.js';

/** Splits names at underscores, capitals and digits, since an edit may replace a part of one. */
const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{N}+|\p{L}+/gu) ?? []).map((word) => word.toLowerCase());

/** Formatters change white space, quotes, and the punctuation that a language lets one leave out. */
const bare = (text: string) => text.replace(/[\s'"`;,()]/g, '');

export const differsOnlyInLayout = (one: string, other: string): boolean => bare(one) === bare(other);

export function sharesLine(one: string, other: string): boolean {
  const rest = bare(other);
  return one.split('\n').some((line) => bare(line) !== '' && rest.includes(bare(line)));
}

const wordsOfCalls = new WeakMap<RecalledCall, Set<string>>();

/** Whether the word is among those with which the call says what it writes. */
export function spellsOut(call: RecalledCall, word: string): boolean {
  if (!wordsOfCalls.has(call)) {
    const { written, replacements } = call.record?.edit ?? {};
    // A diff may also hold what other programs wrote, unless the command itself changes something.
    const diffs = call.command !== null && call.effects.changes.length > 0 ? call.record?.diff?.files : undefined;
    const lines = diffs?.flatMap(({ hunks }) => hunks ?? []).flatMap((hunk) => hunk.lines) ?? [];
    const texts = [
      call.command ?? '',
      written ?? '',
      ...(replacements ?? []).map(({ fresh }) => fresh),
      ...lines.filter((line) => line.startsWith('+')),
    ];
    // `\n` and `\t` would join the word after them.
    wordsOfCalls.set(
      call,
      new Set(texts.flatMap((text) => [...wordsOf(text), ...wordsOf(text.replace(/\\[a-z]/g, ' '))])),
    );
  }
  return wordsOfCalls.get(call)?.has(word) === true;
}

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
