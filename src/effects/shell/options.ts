// Splits a program's arguments into options and operands, the way getopt does.

export interface Syntax {
  /** Options that take a value, attached or as the next argument. */
  valued?: string[];
  /** Short options whose value is optional, and so must be attached: `-i.bak`. */
  attached?: string[];
  /** The first operand ends the options, as for a program that runs another. */
  stopsAtOperand?: boolean;
  /** Options are whole words after one dash, as in Go: `-update` is not `-u -p -d...`. */
  wholeWords?: boolean;
}

export class Options {
  readonly operands: string[] = [];
  /** Operands that directly follow a long option, and would be its value if it takes one that is not listed. */
  readonly afterLongOption = new Map<string, string>();
  /** How many operands came before `--`, or null without one. */
  separatorAt: number | null = null;
  private readonly given: [name: string, value: string | undefined][] = [];

  constructor(args: readonly string[], syntax: Syntax = {}) {
    for (let at = 0; at < args.length; at++) {
      const argument = args[at] as string;
      const isOperand = argument === '-' || !argument.startsWith('-');
      if (argument === '--' || (isOperand && syntax.stopsAtOperand)) {
        if (!isOperand) this.separatorAt = this.operands.length;
        this.operands.push(...args.slice(isOperand ? at : at + 1));
        return;
      }
      const previous = args[at - 1] ?? '';
      if (isOperand && /^--[^=]+$/.test(previous)) this.afterLongOption.set(argument, previous);
      if (isOperand) this.operands.push(argument);
      else if (argument.startsWith('--') || syntax.wholeWords) at += this.addLong(argument, args[at + 1], syntax);
      else at += this.addCluster(argument, args[at + 1], syntax);
    }
  }

  has(...names: string[]): boolean {
    return this.given.some(([name, value]) => value !== 'false' && names.includes(name));
  }

  values(...names: string[]): string[] {
    return this.given.flatMap(([name, value]) => (value !== undefined && names.includes(name) ? [value] : []));
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1);
  }

  /** Returns how many further arguments were used up, as does `addCluster`. */
  private addLong(argument: string, next: string | undefined, { valued = [] }: Syntax): number {
    const equals = argument.indexOf('=');
    const takesNext = equals < 0 && valued.includes(argument);
    if (equals < 0) this.given.push([argument, takesNext ? next : undefined]);
    else this.given.push([argument.slice(0, equals), argument.slice(equals + 1)]);
    return Number(takesNext);
  }

  private addCluster(argument: string, next: string | undefined, { valued = [], attached = [] }: Syntax): number {
    for (let at = 1; at < argument.length; at++) {
      const name = `-${argument[at]}`;
      const needsValue = valued.includes(name);
      if (needsValue || attached.includes(name)) {
        const rest = argument.slice(at + 1);
        const takesNext = needsValue && rest === '';
        this.given.push([name, takesNext ? next : rest]);
        return Number(takesNext);
      }
      this.given.push([name, undefined]);
    }
    return 0;
  }
}
