// Splits a sed script into commands: to find its writes and the lines that it prints, and to replay an edit in place.

/** Every part is as it was written. A block is a command `{`, its commands, and a command `}`. */
export interface SedCommand {
  /** Zero, one or two: a line number, `$`, `+N`, or a regular expression with its delimiters. */
  addresses: string[];
  negated: boolean;
  name: string;
  substitution?: { delimiter: string; pattern: string; replacement: string; flags: string };
  /** What follows `a`, `i` or `c`. */
  text?: string;
  /** The file of `w` or `s///w`. */
  file?: string;
  /** It runs a shell command: `e` or `s///e`. */
  executes?: boolean;
  /** The spaces and semicolons after it. */
  separator: string;
  /** It is cut short, or its addresses are written in a way that not every sed takes. */
  isOdd: boolean;
}

class Scanner {
  at = 0;
  constructor(readonly text: string) {}

  take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0] ?? '';
    this.at += taken.length;
    return taken;
  }

  /** Takes the text up to the next unescaped `delimiter`, and skips that. In a regular expression, brackets hide it. */
  upTo(delimiter: string, isRegex: boolean): string {
    const start = this.at;
    while (this.at < this.text.length && this.text[this.at] !== delimiter) {
      if (isRegex && this.take(/\[\^?\]?(?:\[:\w+:\]|[^\]\n]){0,200}\]/y)) continue;
      this.at += this.text[this.at] === '\\' ? 2 : 1;
    }
    this.at++;
    return this.text.slice(start, this.at - 1);
  }

  address(): string {
    const opening = this.take(/\/|\\./y);
    if (!opening) return this.take(/[+~]?[\d\uFDD0]+(?:~\d+)?|\$/y);
    const delimiter = opening.slice(-1);
    return opening + this.upTo(delimiter, true) + delimiter + this.take(/[IM]*/y);
  }
}

export function parseSed(script: string): SedCommand[] {
  const scanner = new Scanner(script);
  const commands: SedCommand[] = [];
  scanner.take(/[\s;]*/y);
  while (scanner.at < script.length) {
    const [first, comma] = [scanner.address(), scanner.take(/\s*,\s*/y)];
    const addresses = [first, comma && scanner.address()].filter(Boolean);
    const [marks, name] = [scanner.take(/[ \t!]*/y), scanner.take(/./sy)];
    const rest = restOf(scanner, name);
    const hasOddComma = comma !== '' && (comma !== ',' || addresses.length < 2);
    const isOdd = hasOddComma || !/^ *(?:! *)?$/.test(marks) || scanner.at > script.length;
    const separator = scanner.take(/[\s;]*/y);
    commands.push({ addresses, negated: marks.includes('!'), name, ...rest, isOdd, separator });
  }
  return commands;
}

function restOf(scanner: Scanner, name: string): Partial<SedCommand> {
  if (name === 's' || name === 'y') {
    const delimiter = scanner.take(/./sy);
    const [pattern, replacement] = [scanner.upTo(delimiter, name === 's'), scanner.upTo(delimiter, false)];
    // The flag `s` is Perl's, whose substitutions are written the same way.
    const flags = scanner.take(/[gpiImMes\d]*/y);
    const file = scanner.take(/w/y) ? scanner.take(/.*/y).trim() : undefined;
    return { substitution: { delimiter, pattern, replacement, flags }, executes: flags.includes('e'), file };
  }
  if (name === 'w' || name === 'W') return { file: scanner.take(/.*/y).trim() };
  if (['a', 'i', 'c'].includes(name)) return { text: scanner.take(/(?:\\.|[^\\\n])*/sy) };
  if (['r', 'R', 'e', '#'].includes(name)) scanner.take(/.*/y);
  else if ([':', 'b', 't', 'T', 'q', 'Q', 'l', 'L'].includes(name)) scanner.take(/[^;\n}]*/y);
  return { executes: name === 'e' };
}
