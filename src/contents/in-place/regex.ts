// Regular expressions of sed and Perl as JavaScript's. Only forms that mean the same in both are taken.

/** Thrown for anything that might not be worked out exactly as the real program does it. */
export class Unsupported extends Error {}

export type Dialect = 'basic' | 'extended' | 'perl';

const POSIX_CLASSES: Record<string, string> = {
  space: ' \\t\\n\\r\\f\\v',
  blank: ' \\t',
  digit: '0-9',
  alpha: 'A-Za-z',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
};
const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{\d+(?:,\d*)?\\?\}|\\.|./gs;
const SHARED_ESCAPES = /^\\[ntrsSwWb]$/;
/** About a second of the worst backtracking. */
const MOST_STEPS = 3e8;

export class Pattern {
  private readonly regex: RegExp;
  private readonly repeats: number;
  /** What it matches depends on the locale where text is not ASCII. */
  private readonly needsAscii: boolean;
  private steps = 0;

  constructor(source: string, dialect: Dialect, flags = '') {
    const parts = (source.match(TOKEN) ?? []).map((token, index, all) => translate(token, index, all, dialect, flags));
    const isRepeat = (part: string | undefined) => /^[*+?{]/.test(part ?? '');
    // A repeated group can take exponential time, and sed would choose the longest match where JavaScript takes the first.
    if (source === '' || parts.some((part, index) => part === ')' && isRepeat(parts[index + 1])))
      throw new Unsupported();
    if (dialect !== 'perl' && parts.some((part, index) => isRepeat(part) && isRepeat(parts[index + 1])))
      throw new Unsupported();
    this.repeats = parts.filter(isRepeat).length;
    this.needsAscii = flags.includes('i') || parts.some((part) => /^(?:\[|\\[sSwWb])/.test(part));
    try {
      this.regex = new RegExp(parts.join(''), flags.includes('i') ? 'gi' : 'g');
    } catch {
      throw new Unsupported();
    }
  }

  matches(text: string): RegExpExecArray[] {
    // At worst, each way of sharing the text among the repeats is tried.
    let ways = text.length + 1;
    for (let repeat = 1; repeat <= this.repeats; repeat++) ways *= (text.length + repeat + 1) / (repeat + 1);
    this.steps += ways;
    if (this.steps > MOST_STEPS) throw new Unsupported();
    const found = [...text.matchAll(this.regex)];
    if (this.needsAscii && found.length > 0 && /\P{ASCII}/u.test(text)) throw new Unsupported();
    return found;
  }
}

function translate(token: string, index: number, all: string[], dialect: Dialect, flags: string): string {
  if (token.length > 1 && token.startsWith('[')) return bracket(token, dialect);
  const isEscaped = token.startsWith('\\');
  const bare = token.replaceAll('\\', '');
  // Basic expressions write these operators with a backslash, and the plain characters without.
  if (/^[(){+?|]/.test(bare) && isEscaped === (dialect === 'basic')) {
    if (bare === '|' || bare === '{' || (bare === '(' && all[index + 1] === '?')) throw new Unsupported();
    return bare;
  }
  if (token === '.') return dialect === 'perl' && !flags.includes('s') ? '[^\\n]' : '[^]';
  if (token === '*') return token;
  if (token === '^' || token === '$') return anchor(token, index, all.length, dialect, flags);
  if (SHARED_ESCAPES.test(token) || (token === '\\d' && dialect === 'perl')) return token;
  if (/^\\[\w<>`']$/.test(token) || (token === '@' && dialect === 'perl')) throw new Unsupported();
  return (token === '\\\\' ? '\\' : bare).replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
}

function anchor(token: '^' | '$', index: number, count: number, dialect: Dialect, flags: string): string {
  if (index !== (token === '^' ? 0 : count - 1)) throw new Unsupported();
  if (dialect !== 'perl') return token;
  if (flags.includes('m')) return token === '^' ? '(?:^|(?<=\\n)(?!$))' : '(?=\\n|$)';
  return token === '^' ? token : '(?=\\n?$)';
}

function bracket(token: string, dialect: Dialect): string {
  const [, negation = '', members = ''] = /^\[(\^?)(.*)\]$/s.exec(token) ?? [];
  const isOdd = dialect === 'perl' ? /\\(?![ntrswd.\-/\\])|[$@]/.test(members) : /\\(?![nt])/.test(members);
  if (isOdd || members === '' || /\[[.=]/.test(members)) throw new Unsupported();
  const translated = members.replace(/\[:(\w+):\]|\]/g, (whole, name?: string) => {
    if (whole === ']') return '\\]';
    if (!Object.hasOwn(POSIX_CLASSES, name as string)) throw new Unsupported();
    return POSIX_CLASSES[name as string] as string;
  });
  return `[${negation}${translated}]`;
}
