// What GNU sed makes of a text, for scripts of `s`, `d`, `a`, `i` and `c` with addresses and blocks.
import { linesOf } from '../lines.js';
import { type Dialect, Pattern, Unsupported } from './regex.js';
import { Reader, readSubstitution } from './substitution.js';

interface Line {
  text: string;
  number: number;
  isLast: boolean;
  isDeleted: boolean;
  before: string;
  after: string;
}

type Command = (line: Line) => void;

interface Selection {
  selects(line: Line): boolean;
  /** The line that was last selected is not the end of its range. */
  isInRange(): boolean;
}

export function sed(script: string, dialect: Dialect, text: string): string {
  const commands = readCommands(new Reader(script), dialect, false);
  const lines = linesOf(text);
  const results = lines.map((whole, index) => {
    const isLast = index === lines.length - 1;
    const line = { text: whole.replace(/\n$/, ''), number: index + 1, isLast, isDeleted: false, before: '', after: '' };
    run(commands, line);
    if (line.isDeleted) return line.before + line.after;
    return line.before + line.text + (whole.endsWith('\n') || line.after ? '\n' : '') + line.after;
  });
  return results.join('');
}

function run(commands: Command[], line: Line): void {
  for (const command of commands) if (!line.isDeleted) command(line);
}

function readCommands(reader: Reader, dialect: Dialect, isBlock: boolean): Command[] {
  const commands: Command[] = [];
  for (reader.take(/^[\s;]*/); isBlock ? !reader.take(/^\}/) : !reader.isDone; reader.take(/^[\s;]*/)) {
    const selection = readSelection(reader, dialect);
    const isNegated = reader.take(/^ *!? */).includes('!');
    const action = readAction(reader, dialect, selection, isBlock);
    commands.push((line) => {
      if (selection.selects(line) !== isNegated) action(line);
    });
  }
  return commands;
}

function readAction(reader: Reader, dialect: Dialect, selection: Selection, isInBlock: boolean): Command {
  const name = reader.take(/^[{sdaic]/);
  if (name === '' || (isInBlock && (name === '{' || name === 'c'))) throw new Unsupported();
  if (name === '{') {
    const commands = readCommands(reader, dialect, true);
    return (line) => run(commands, line);
  }
  if (name === 's' || name === 'd') {
    const substitute = name === 's' ? readSubstitution(reader, dialect) : null;
    if (reader.take(/^ *[^\s;}]/)) throw new Unsupported();
    return (line) => {
      if (substitute) line.text = substitute(line.text);
      else line.isDeleted = true;
    };
  }
  const added = readText(reader);
  return (line) => {
    if (name === 'a') line.after += added;
    else if (name === 'i' || !selection.isInRange()) line.before += added;
    line.isDeleted = name === 'c';
  };
}

/** The text of `a`, `i` or `c`: the rest of the line, and further lines while each ends in a backslash. */
function readText(reader: Reader): string {
  reader.take(/^[ \t]*(?:\\\n|\\(?=[^\w\\]))?/);
  const written = reader.take(/^(?:\\.|[^\\\n])*/s);
  // Whether a backslash at the start is an escape or only marks the start differs between versions.
  if (written === '' || /^\\|\\[^nt\n\\\W]/.test(written)) throw new Unsupported();
  const escapes: Record<string, string> = { n: '\n', t: '\t' };
  return `${written.replace(/\\(.)/gs, (_, character: string) => escapes[character] ?? character)}\n`;
}

function readSelection(reader: Reader, dialect: Dialect): Selection {
  const first = readAddress(reader, dialect);
  if (first === null || !reader.take(/^,/))
    return { selects: (line) => first === null || isAt(first, line), isInRange: () => false };
  const last = readAddress(reader, dialect);
  if (last === null) throw new Unsupported();
  let isInRange = false;
  return {
    isInRange: () => isInRange,
    selects(line) {
      // An earlier command may delete the line at which a range of numbers starts or ends.
      const isPastStart = typeof first === 'number' && line.number > first;
      if (typeof last === 'number' && (isInRange ? line.number > last : isPastStart && line.number <= last))
        throw new Unsupported();
      const starts = !isInRange && isAt(first, line);
      if (!starts && !isInRange) return false;
      // A pattern ends a range only on a later line than the first.
      const ends = typeof last === 'number' ? line.number >= last : (!starts || last === '$') && isAt(last, line);
      isInRange = !ends;
      return true;
    },
  };
}

type Address = number | '$' | Pattern;

function readAddress(reader: Reader, dialect: Dialect): Address | null {
  if (reader.take(/^\//)) return new Pattern(reader.until('/'), dialect);
  const written = reader.take(/^(?:[1-9]\d*|\$)/);
  return written === '$' ? written : Number(written) || null;
}

function isAt(address: Address, line: Line): boolean {
  if (address instanceof Pattern) return address.matches(line.text).length > 0;
  return address === '$' ? line.isLast : line.number === address;
}
