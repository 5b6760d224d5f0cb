// The `s/old/new/` that sed and Perl share.
import { type Dialect, Pattern, Unsupported } from './regex.js';

/** Reads a script from left to right. */
export class Reader {
  constructor(private rest: string) {}

  get isDone(): boolean {
    return this.rest === '';
  }

  /** Takes what `pattern`, which starts with `^`, matches; '' if it does not. */
  take(pattern: RegExp): string {
    const taken = pattern.exec(this.rest)?.[0] ?? '';
    this.rest = this.rest.slice(taken.length);
    return taken;
  }

  /** Takes the text up to `delimiter`, and the delimiter too. */
  until(delimiter: string): string {
    let text = '';
    for (let next = this.take(/^\\?./s); next !== delimiter; next = this.take(/^\\?./s)) {
      // An escaped delimiter that is also an operator means different things to different versions.
      if (next === '' || (next === `\\${delimiter}` && /[|+?.*&]/.test(delimiter))) throw new Unsupported();
      text += next;
    }
    return text;
  }
}

const CONTROL_CHARACTERS: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Plain text, or the number of a group, where 0 is the whole match. */
function replacementParts(replacement: string, dialect: Dialect): (string | number)[] {
  const tokens = replacement.match(dialect === 'perl' ? /\$\{\d\}|\$\d+|\$&|\\?./gs : /\\?./gs) ?? [];
  return tokens.map((token) => {
    if (token === (dialect === 'perl' ? '$&' : '&')) return 0;
    if (/^(?:\\|\$\{?)[1-9]\}?$/.test(token)) return Number(token.replace(/\D/g, ''));
    if (dialect === 'perl' && /^[$@]/.test(token)) throw new Unsupported();
    if (!token.startsWith('\\')) return token;
    const character = token.slice(1);
    if (/^\w?$/.test(character) && !CONTROL_CHARACTERS[character]) throw new Unsupported();
    return CONTROL_CHARACTERS[character] ?? character;
  });
}

/** Reads what follows the `s`. */
export function readSubstitution(reader: Reader, dialect: Dialect): (text: string) => string {
  const delimiter = reader.take(/^[/|#,:@!%~;=]/);
  if (delimiter === '') throw new Unsupported();
  const [source, replacement] = [reader.until(delimiter), reader.until(delimiter)];
  const flags = reader.take(dialect === 'perl' ? /^[gims]*/ : /^[gIi]*/).toLowerCase();
  const pattern = new Pattern(source, dialect, flags);
  const parts = replacementParts(replacement, dialect);
  return (text) => {
    const all = pattern.matches(text);
    const matches = flags.includes('g') ? all : all.slice(0, 1);
    let [result, position] = ['', 0];
    for (const match of matches) {
      // The programs differ on whether an empty match counts right after another match.
      if (match[0] === '' && match.index === position && position > 0) throw new Unsupported();
      result += text.slice(position, match.index);
      result += parts.map((part) => (typeof part === 'number' ? (match[part] ?? '') : part)).join('');
      position = match.index + match[0].length;
    }
    return result + text.slice(position);
  };
}
