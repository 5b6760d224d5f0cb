// Splits a sed script into commands, so that a `w` inside a replacement is not taken for a write.

export interface SedCommand {
  /** Zero, one or two: a line number, `$`, `+N`, or `/` for a regular expression. */
  addresses: string[];
  negated: boolean;
  name: string;
  /** The file of `w` or `s///w`. */
  file?: string;
  /** It runs a shell command: `e` or `s///e`. */
  executes?: boolean;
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

  /** Skips past the next unescaped `delimiter`; in a regular expression, brackets hide it. */
  skipTo(delimiter: string, isRegex: boolean): void {
    while (this.at < this.text.length && this.text[this.at] !== delimiter) {
      if (isRegex && this.take(/\[\^?\]?(?:\[:\w+:\]|[^\]\n]){0,200}\]/y)) continue;
      this.at += this.text[this.at] === '\\' ? 2 : 1;
    }
    this.at++;
  }

  address(): string | null {
    const opening = this.take(/\/|\\./y);
    if (!opening) return this.take(/[+~]?[\d\uFDD0]+(?:~\d+)?|\$/y) || null;
    this.skipTo(opening.slice(-1), true);
    this.take(/[IM]*/y);
    return '/';
  }
}

export function parseSed(script: string): SedCommand[] {
  const scanner = new Scanner(script);
  const commands: SedCommand[] = [];
  for (scanner.take(/[\s;]*/y); scanner.at < script.length; scanner.take(/[\s;]*/y)) {
    const addresses = [scanner.address(), scanner.take(/\s*,\s*/y) ? scanner.address() : null];
    const negated = scanner.take(/[ \t!]*/y).includes('!');
    const name = scanner.take(/./sy);
    commands.push({
      addresses: addresses.filter((address) => address !== null),
      negated,
      name,
      ...restOf(scanner, name),
    });
  }
  return commands;
}

function restOf(scanner: Scanner, name: string): Partial<SedCommand> {
  if (name === 's' || name === 'y') {
    const delimiter = scanner.take(/./sy);
    scanner.skipTo(delimiter, name === 's');
    scanner.skipTo(delimiter, false);
    const executes = scanner.take(/[gpiImMe\d]*/y).includes('e');
    return { executes, file: scanner.take(/w/y) ? scanner.take(/.*/y).trim() : undefined };
  }
  if (name === 'w' || name === 'W') return { file: scanner.take(/.*/y).trim() };
  if (['a', 'i', 'c'].includes(name)) scanner.take(/(?:.*\\\n)*.*/y);
  else if (['r', 'R', 'e', '#'].includes(name)) scanner.take(/.*/y);
  else if ([':', 'b', 't', 'T', 'q', 'Q', 'l', 'L'].includes(name)) scanner.take(/[^;\n}]*/y);
  return { executes: name === 'e' };
}
