// A position in PowerShell source. There is no separate list of tokens, since what a word is depends on where it stands.
import type { Budget } from '../../trace/budget.js';

/** The source is not PowerShell, or uses a part of the language that is not followed, such as `class`. */
export class Unparsed extends Error {}

const SPACE = /(?:[^\S\r\n]+|`\r?\n|<#[\s\S]*?(?:#>|$)|#[^\r\n]*)*/y;
const LINE_BREAKS = /[\r\n]+/y;
/** What one token costs of the budget, in characters. */
const TOKEN_COST = 20;

/** Every pattern that it is given must be sticky. */
export class Scanner {
  position = 0;

  constructor(
    readonly source: string,
    private readonly budget: Budget,
  ) {}

  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.exec(this.source)?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    this.position += found?.length ?? 0;
    return found;
  }

  expect(pattern: RegExp): string {
    return this.take(pattern) ?? this.fail();
  }

  fail(): never {
    throw new Unparsed(`Unexpected text at character ${this.position}`);
  }

  /** Skips spaces and comments on this line. */
  skipSpace(): this {
    this.take(SPACE);
    return this;
  }

  skipLines(): this {
    while (this.skipSpace().take(LINE_BREAKS));
    return this;
  }

  /** Takes `pattern` if it comes next, on this line or a later one. Otherwise nothing is skipped. */
  takeAcrossLines(pattern: RegExp): string | undefined {
    const start = this.position;
    const found = this.skipLines().take(pattern);
    if (found === undefined) {
      this.budget.spend(this.position - start);
      this.position = start;
    }
    return found;
  }

  /** Parses something that can hold more of its own kind, within the limits on depth and work. */
  nested<T>(parse: () => T): T {
    this.budget.spend(TOKEN_COST);
    return this.budget.nested(parse);
  }
}
