// What GNU sed makes of a text, for scripts of `s`, `d`, `a`, `i` and `c` with addresses and blocks.
import { parseSed, type SedCommand } from '../../effects/programs/sed-script.js';
import { linesOf } from '../text/lines.js';
import { type Dialect, Pattern, Unsupported } from './regex.js';
import { substituter, withoutDelimiter } from './substitution.js';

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
  const commands = commandsOf(parseSed(script), dialect);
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

function commandsOf(script: SedCommand[], dialect: Dialect): Command[] {
  const commands: Command[] = [];
  let block: Command[] | null = null;
  for (const [index, command] of script.entries()) {
    const { name, addresses, negated } = command;
    const isEnded = name === '{' || /[^ ]/.test(command.separator) || (script[index + 1]?.name ?? '}') === '}';
    if (command.isOdd || !isEnded || (block && (name === '{' || name === 'c'))) throw new Unsupported();
    if (block && name === '}' && addresses.length === 0 && !negated) {
      block = null;
      continue;
    }
    const selection = selectionOf(addresses, dialect);
    const inner: Command[] = [];
    const action: Command = name === '{' ? (line) => run(inner, line) : actionOf(command, dialect, selection);
    (block ?? commands).push((line) => {
      if (selection.selects(line) !== negated) action(line);
    });
    if (name === '{') block = inner;
  }
  if (block) throw new Unsupported();
  return commands;
}

function actionOf(command: SedCommand, dialect: Dialect, selection: Selection): Command {
  const { name, text } = command;
  if (text === undefined) {
    const substitute = name === 'd' ? null : substituter(command, dialect);
    return (line) => {
      if (substitute) line.text = substitute(line.text);
      else line.isDeleted = true;
    };
  }
  const added = addedText(text);
  return (line) => {
    if (name === 'a') line.after += added;
    else if (name === 'i' || !selection.isInRange()) line.before += added;
    line.isDeleted = name === 'c';
  };
}

function addedText(text: string): string {
  const written = text.replace(/^[ \t]*(?:\\\n|\\(?=[^\w\\]))?/, '');
  // Whether a backslash at the start is an escape or only marks the start differs between versions.
  if (written === '' || /^\\|\\[^nt\n\\\W]/.test(written)) throw new Unsupported();
  const escapes: Record<string, string> = { n: '\n', t: '\t' };
  return `${written.replace(/\\(.)/gs, (_, character: string) => escapes[character] ?? character)}\n`;
}

function selectionOf(addresses: string[], dialect: Dialect): Selection {
  const [first, last] = addresses.map((written) => addressOf(written, dialect));
  if (!first || !last) return { selects: (line) => !first || isAt(first, line), isInRange: () => false };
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

function addressOf(written: string, dialect: Dialect): Address {
  if (/^\/.*\/$/s.test(written)) return new Pattern(withoutDelimiter(written.slice(1, -1), '/'), dialect);
  if (!/^(?:[1-9]\d*|\$)$/.test(written)) throw new Unsupported();
  return written === '$' ? written : Number(written);
}

function isAt(address: Address, line: Line): boolean {
  if (address instanceof Pattern) return address.matches(line.text).length > 0;
  return address === '$' ? line.isLast : line.number === address;
}
