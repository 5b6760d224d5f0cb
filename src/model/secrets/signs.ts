// Picks the few lines of a text that are worth the finders' time. All that tools print passes through here.
import { matchesOf } from './span.js';
import { TOKEN_SIGN } from './tokens.js';

/** After a name: in a table, among arguments, in an element, or in a field of its own. */
const VALUE_WITHOUT_SIGN = String.raw` [ │|]{0,44}[\w+/=.-]{16}|["'], ?["']|>[^\s<]{6}|"?,?\n[\s\d→+-]{1,50}"?[Vv]alue`;

/** Most start at a rare character and only then look back, which is several times quicker than starting at the name. */
const IN_ANY_TEXT = [
  /[:=](?<=(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|auth|_pat)(?:[_-][a-z]{1,10})?\\?["']? ?.) {0,4}\\?["']?(?:[^\s"'(.\d]{0,40}\d|(?<==["']?)[^\s$]{8})/gi,
  /:\/\/(?:[^\s/:@]{0,64}:[^\s/@]{1,128}@|hooks\.slack|discord)/g,
  // One pattern, since each pass over the text costs about the same.
  new RegExp(
    [
      String.raw`B(?:earer|asic) [\w.~+/-]{16}|:543\d:|_PASS(?:WORD)?=`,
      `(?:PASSWORD|SECRET|TOKEN|_KEY|[Pp]assword|secret|token|ApiKey|SecureString)(?:${VALUE_WITHOUT_SIGN})`,
    ].join('|'),
    'g',
  ),
];
const IN_WORDS = [
  /passw|passphrase|identified by|(?:token|secret|key)\b[^\n]{0,40}\d|sudo -S|secrets? (?:put|create)|env add|-stdin|with-token/gi,
  / -(?:[sS]*u|[pPabw]|-user)[ =]?[^\s/]{0,40}[\d!@#%^&*]/g,
];

/** A name and its value may be two fields on two lines, and those stay together. So do a web app's settings. */
const LINE_END = /\n(?![ \t\d→+-]{1,50}"?(?:value|authDomain)"?:)/i;

const SHORTEST_TOKEN = 20;
const LONGEST_PREFIX = 12;
const MOST_LINES = 500;
const KEPT_BEFORE = 200;
const KEPT_AFTER = 2000;

const IS_IN_TOKEN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+-]/.test(String.fromCharCode(code))));

/**
 * Where vendors' tokens may start. A token is a long run of letters and digits, so most of a text can be stepped over,
 * as in Boyer and Moore's search: look at the last place of such a run first, and jump past whatever breaks it.
 */
function placesOfTokens(text: string): number[] {
  const places: number[] = [];
  const isInToken = (at: number): boolean => IS_IN_TOKEN[text.charCodeAt(at) & 127] === 1;
  for (let start = 0; start + SHORTEST_TOKEN <= text.length; ) {
    let at = start + SHORTEST_TOKEN - 1;
    while (at >= start && isInToken(at)) at--;
    if (at < start) {
      for (at = start + SHORTEST_TOKEN; at < text.length && isInToken(at); ) at++;
      if (TOKEN_SIGN.test(text.slice(Math.max(0, start - LONGEST_PREFIX), at))) places.push(start);
    }
    start = at + 1;
  }
  return places;
}

function linesAt(text: string, places: number[]): string[] {
  const lines: string[] = [];
  let covered = -1;
  for (const place of places.sort((a, b) => a - b)) {
    if (place <= covered || lines.length === MOST_LINES) continue;
    const before = text.slice(Math.max(0, place - KEPT_BEFORE), place);
    const [rest = ''] = text.slice(place, place + KEPT_AFTER).split(LINE_END, 1);
    lines.push(before.slice(before.lastIndexOf('\n') + 1) + rest);
    // A long line is taken in parts that overlap.
    covered = place + Math.min(rest.length, KEPT_AFTER / 2);
  }
  return lines;
}

function linesBy(signs: RegExp[], text: string): string[] {
  const places = placesOfTokens(text);
  for (const sign of signs) for (const { index } of matchesOf(text, sign)) places.push(index);
  return linesAt(text, places);
}

export const suspectLinesOfOutput = (text: string): string[] => linesBy(IN_ANY_TEXT, text);

export const suspectLinesOfWords = (text: string): string[] =>
  linesBy([...IN_ANY_TEXT, ...IN_WORDS], text.replaceAll('\\\n', ' '));
