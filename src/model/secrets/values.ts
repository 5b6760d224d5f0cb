// Where a value ends, in text whose language is not known: shell, source code, JSON or a sentence.
import { matchAt } from './span.js';

/** Python's and C#'s string prefixes, Bash's `$'`, and the backslash of a quote inside a quoted string. */
const OPENING_QUOTE = /(?:[bfru@$]|br|rb)?(?:"""|'''|\\?["'])|`(?=[^\s`]{1,256}`)/y;
/** `&` is part of a password unless it starts another `name=`, or ends a command. `\n` ends a line in a string. */
const BARE_PART = /(?:[^\s"'`&;|)<>\\]|\\[^nr"'\r\n]|&(?![&\s>]|$|[\w.[\]-]{1,64}=))+/y;
/** The middle of a shell's `'it'\''s'`. */
const ESCAPED_APOSTROPHE = /\\'(?=')/y;
/** A quote that is followed by one of these closes the string that the whole assignment is in. */
const CLOSING_QUOTE = /\\?["'](?:[\s,;)\]}.:|&]|$)/y;
/** A quote that is not closed this soon is taken to be unclosed, and its value ends with the line. */
const LONGEST_STRING = 16_384;

const REFERENCE = new RegExp(
  [
    String.raw`\\?\$(?:[({]|(?:env:)?(?:[A-Za-z_]\w{0,64}|\d)(?![\w!@#%^*$]))`, // $TOKEN, ${TOKEN}, $(cat file)
    String.raw`\{\{|\{[\w.]{0,64}\}|%\w{1,64}%|%\(|%s\b|<[\w -]{1,64}>`, // a template's field
    String.raw`\[masked\]|\*{3}|\.{3}|…`,
    String.raw`(?:~|\.{1,2}|/[a-z]{2,16}|/Users|[A-Z]:)[/\\]`, // the path of the file that holds the secret
    String.raw`(?:true|false|null|nil|none|undefined|True|False|None|NULL)(?![^\s"',;)}\\])`,
  ].join('|'),
  'y',
);

export const openingQuoteAt = (text: string, start: number): string | undefined => matchAt(OPENING_QUOTE, text, start);

/** Whether the value only says where the secret is, or stands in for one. */
export function isReference(text: string, start: number): boolean {
  const quote = openingQuoteAt(text, start) ?? '';
  const found = matchAt(REFERENCE, text, start + quote.length);
  // Between single quotes a dollar sign is only a character, as in '$ecret1'.
  return found !== undefined && !(quote === "'" && /^\$(?![A-Z_{(])/.test(found));
}

/** The position of the next `quote` that is not escaped, or else the end of the line. */
export function closingQuote(text: string, from: number, quote: string): { position: number; isClosed: boolean } {
  const near = text.slice(from, from + LONGEST_STRING);
  let position = near.indexOf(quote);
  while (position > 0 && near[position - 1] === '\\' && near[position - 2] !== '\\')
    position = near.indexOf(quote, position + 1);
  if (position >= 0) return { position: from + position, isClosed: true };
  return { position: from + (matchAt(/[^\r\n]*/y, text, from) ?? '').length, isClosed: false };
}

/** The end of the value that starts at `start`. As in a shell, quoted and bare parts that touch are one value. */
export function valueEnd(text: string, start: number): number {
  let position = start;
  for (;;) {
    const isFirst = position === start;
    const opening = isFirst ? openingQuoteAt(text, position) : matchAt(/["']/y, text, position);
    if (opening && (isFirst || !matchAt(CLOSING_QUOTE, text, position))) {
      const quote = opening.replace(/^[a-z@$]+/, '');
      const closing = closingQuote(text, position + opening.length, quote);
      if (!closing.isClosed) return closing.position;
      position = closing.position + quote.length;
      // In source code, punctuation follows a string.
      if (matchAt(/[,.:\]}/+]/y, text, position)) return position;
    } else {
      const bare = matchAt(BARE_PART, text, position) ?? matchAt(ESCAPED_APOSTROPHE, text, position);
      if (!bare) return position;
      position += bare.length;
    }
  }
}
