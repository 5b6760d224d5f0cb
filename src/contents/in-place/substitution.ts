// The `s/old/new/` that sed and Perl share.
import type { SedCommand } from '../../effects/programs/sed-script.js';
import { type Dialect, Pattern, Unsupported } from './regex.js';

/** Versions differ on a delimiter in brackets, and on an escaped one that is also an operator. */
export function withoutDelimiter(text: string, delimiter: string): string {
  const tokens: string[] = text.match(/\\?./gs) ?? [];
  if (tokens.includes(delimiter) || (delimiter === '|' && tokens.includes('\\|'))) throw new Unsupported();
  return text;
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

export function substituter(command: SedCommand, dialect: Dialect): (text: string) => string {
  if (command.name !== 's' || !command.substitution || command.file !== undefined) throw new Unsupported();
  const { delimiter, pattern: source, replacement, flags } = command.substitution;
  const knownFlags = dialect === 'perl' ? /^[gims]*$/ : /^[gIi]*$/;
  if (!/[/|#,:@!%~;=]/.test(delimiter) || !knownFlags.test(flags)) throw new Unsupported();
  const pattern = new Pattern(withoutDelimiter(source, delimiter), dialect, flags.toLowerCase());
  const parts = replacementParts(withoutDelimiter(replacement, delimiter), dialect);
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
