// Matches paths against globs. A glob comes from a transcript, and as a regular expression one such as `*a*a*a*b` can
// take years. So a match here keeps the list of all places that it can have reached, and never goes back.
import { isWithin } from './paths.js';

const WILDCARD = /[*?[{(]/;
/** A longer glob names only the path that is spelled like it. */
const MAX_GLOB_LENGTH = 1024;
/** No file system allows a longer name. */
const MAX_NAME_LENGTH = 255;

/** An escaped character, `{a,b}`, `!(a|b)` and its kin, `**` as a whole name, stars, `[a-z]`, or any one character. */
const PIECE = /\\.|\{[^{}]*,[^{}]*\}|[@!?*+]\([^()]*\)|(?<=^|\/)\*\*(?:\/|$)|\*+|\[[!^]?\]?[^\]/]*\]|./gs;

/** From the places in `text` where a piece of a glob can start, those where it can end. Both lists ascend. */
type Piece = (text: string, starts: number[]) => number[];

const ascending = (places: Iterable<number>): number[] => [...new Set(places)].sort((a, b) => a - b);

const placesBetween = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

function endOfName(text: string, start: number): number {
  const slash = text.indexOf('/', start);
  return slash < 0 ? text.length : slash;
}

function character(fits: (character: string) => boolean): Piece {
  return (text, starts) => starts.filter((at) => at < text.length && fits(text.charAt(at))).map((at) => at + 1);
}

const anyText: Piece = (text, [first = 0]) => placesBetween(first, text.length);

const anyFolders: Piece = (text, starts) =>
  ascending([...starts, ...anyText(text, starts).filter((at) => text[at - 1] === '/')]);

const restOfName: Piece = (text, starts) => {
  const ends: number[] = [];
  for (const start of starts) {
    if (start <= (ends.at(-1) ?? -1)) continue;
    const last = endOfName(text, start);
    for (let end = start; end <= last; end++) ends.push(end);
  }
  return ends;
};

function characterClass(source: string): Piece {
  const isNegated = /^[!^]/.test(source);
  const ranges = [...source.slice(Number(isNegated)).matchAll(/(.)(?:-(.))?/gs)];
  const isListed = (given: string) => ranges.some(([, first = '', last = first]) => first <= given && given <= last);
  return character((given) => given !== '/' && isListed(given) !== isNegated);
}

function anyOf(globs: string[]): Piece {
  const choices = globs.map((glob) => sequenceOf(glob));
  return (text, starts) => ascending(choices.flatMap((choice) => choice(text, starts)));
}

/** Bash's `@(a|b)`, `?(a|b)`, `+(a|b)`, `*(a|b)` and `!(a|b)`. */
function extendedGlob(operator: string, choice: Piece): Piece {
  if (operator === '@') return choice;
  if (operator === '?') return (text, starts) => ascending([...starts, ...choice(text, starts)]);
  if (operator === '!') return (text, starts) => endsOfOthers(choice, text, starts);
  return (text, starts) => {
    const reached = new Set(operator === '*' ? starts : []);
    for (let round = 0, next = starts; round < MAX_NAME_LENGTH && next.length > 0; round++) {
      next = choice(text, next).filter((end) => !reached.has(end));
      for (const end of next) reached.add(end);
    }
    return ascending(reached);
  };
}

function endsOfOthers(choice: Piece, text: string, starts: number[]): number[] {
  // From many starts, nearly every end can be reached from one of them, and trying each would be slow.
  if (starts.length > 1) return restOfName(text, starts);
  const excluded = new Set(choice(text, starts));
  return restOfName(text, starts).filter((end) => !excluded.has(end));
}

function pieceOf(source: string, star: Piece): Piece {
  if (source === '?') return character((given) => given !== '/' || star === anyText);
  if (source === '**/') return anyFolders;
  if (/^\*+$/.test(source)) return star;
  if (source.length === 1 || source.startsWith('\\')) return character((given) => given === source.at(-1));
  if (source.startsWith('[')) return characterClass(source.slice(1, -1));
  if (source.startsWith('{')) return anyOf(source.slice(1, -1).split(','));
  return extendedGlob(source.charAt(0), anyOf(source.slice(2, -1).split('|')));
}

function sequenceOf(glob: string, star = restOfName): Piece {
  const pieces = (glob.match(PIECE) ?? []).map((source) => pieceOf(source, star));
  return (text, starts) => {
    let places = starts;
    for (const piece of pieces) {
      if (places.length === 0) break;
      places = piece(text, places);
    }
    return places;
  };
}

/** Tests a whole text against a pattern as the shell's `case` does, where `*` also matches slashes. */
export function textMatcherOf(pattern: string): (text: string) => boolean {
  const sequence = sequenceOf(pattern, anyText);
  return (text) => sequence(text, [0]).includes(text.length);
}

/** The deepest folder that holds everything that a glob or a folder names. */
export function baseOf(pattern: string): string {
  const wildcard = pattern.search(WILDCARD);
  return wildcard < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf('/', wildcard)) || '/';
}

/** Tests whether a path is, or lies under, something that a glob or a folder names. */
export const matcherOf = (pattern: string): ((path: string) => boolean) => pathMatcher(pattern, restOfName);

/** The same as git reads a pathspec, where `*` also matches slashes. */
export const pathspecMatcherOf = (pattern: string): ((path: string) => boolean) => pathMatcher(pattern, anyText);

function pathMatcher(pattern: string, star: Piece): (path: string) => boolean {
  if (!WILDCARD.test(pattern) || pattern.length > MAX_GLOB_LENGTH) return (path) => isWithin(pattern, path);
  const base = baseOf(pattern);
  let sequence: Piece | undefined;
  return (path) => {
    if (!isWithin(base, path)) return false;
    // Brackets are also plain characters in folder names, as in `app/[id]`.
    if (isWithin(pattern, path)) return true;
    sequence ??= sequenceOf(pattern.slice(base.length), star);
    return sequence(path, [base.length]).some((end) => end === path.length || path[end] === '/');
  };
}

/** The text before a glob's star, that star with any `**` before it, and the text after it. */
const AROUND_STAR = /^([^*?[{(]*)(\*|\*\*\/\*)([^*?[{(/]*)$/;

/**
 * For a loop that moves each `*.txt` to `*.md`: gives the new name of a path that the first glob matches. Null unless
 * the two differ only in the text around one star.
 */
function renamerOf(oldGlob: string, newGlob: string): ((path: string) => string) | null {
  const [, oldStart = '', oldStar, oldEnd = ''] = AROUND_STAR.exec(oldGlob) ?? [];
  const [, newStart = '', newStar, newEnd = ''] = AROUND_STAR.exec(newGlob) ?? [];
  if (oldStar === undefined || oldStar !== newStar) return null;
  return (path) => newStart + path.slice(oldStart.length, path.length - oldEnd.length) + newEnd;
}

/** Where a file ends up when what `here` names is moved or copied to `there`. Null if the two globs do not tell. */
export function counterpartOf(path: string, here: string, there: string): string | null {
  if (baseOf(here) === here) return there + path.slice(here.length);
  if (here.slice(baseOf(here).length) !== there.slice(baseOf(there).length))
    return renamerOf(here, there)?.(path) ?? null;
  return baseOf(there) + path.slice(baseOf(here).length);
}
