// GNU and BSD sed: in-place edits with their backups, `w` commands, and the lines that a script prints.

import { seemsFile } from '../files/names.js';
import { editInPlace } from '../files/rewrites.js';
import type { Call, Program } from '../shell/call.js';
import { Options } from '../shell/options.js';
import { narrow, type Range, show } from '../shell/reads.js';
import { UNKNOWN } from '../trace/text.js';
import { parseSed, type SedCommand } from './sed-script.js';

const SYNTAX = { valued: ['-e', '-f', '-l', '--expression', '--file', '--line-length'], attached: ['-i', '-I'] };
const BSD_SUFFIX = /^(?:|[.~_][\w.~-]*|-?(?:bak|bkp?|backup|orig|original|old|tmp|save))$/i;

export const sed: Program = (call) => {
  call.args = withSuffixAttached(
    call,
    call.args.map((word) => word.replace(/^--in?(?:-[place]*)?(?==|$)/, '--in-place')),
  );
  const options = call.options(SYNTAX);
  const given = [
    ...options.values('-e', '--expression'),
    ...options.values('-f', '--file').map((file) => call.content(file)),
  ];
  const [script = '', ...files] = given.length > 0 ? [given.join('\n'), ...options.operands] : options.operands;
  const commands = parseSed(script);

  for (const { file, executes } of commands) {
    if (file) call.change(file, { method: 'sed', creates: true });
    if (executes) call.opaque();
  }
  if (options.has('-i', '-I', '--in-place'))
    return editInPlace(call, files, 'sed', options.value('-i', '-I', '--in-place'), script);

  const ranges = rangesShown(commands, options.has('-n', '--quiet', '--silent'));
  // With several files, line numbers run on from one into the next.
  const known = files.length > 1 && !options.has('-s', '--separate') ? ranges?.map(() => null) : ranges;
  for (const stream of call.inputs(files)) {
    if (known?.length === 0) continue;
    const shown = known ? narrow(call.trace, stream, 'sed', known) : show(call.trace, stream, 'sed');
    call.print({ ...shown, text: UNKNOWN });
  }
};

/** BSD takes the backup suffix as an argument of its own. No script looks like one, so both forms can be read. */
function withSuffixAttached(call: Call, args: string[]): string[] {
  const at = args.findIndex((word) => /^-[Ernsuz]*[iI]$/.test(word));
  const suffix = args[at + 1];
  if (at < 0 || suffix === undefined || !BSD_SUFFIX.test(suffix)) return args;
  const rest = new Options(args.toSpliced(at, 2), SYNTAX);
  const hasOtherFile = rest.operands.length > (rest.has('-e', '-f', '--expression', '--file') ? 0 : 1);
  const isFile = suffix !== '' && (!hasOtherFile || seemsFile(call, suffix));
  return isFile ? args : args.toSpliced(at, 2, args[at] + suffix);
}

const isSearch = (addresses: string[]): boolean => addresses.length === 1 && /^[/\\]/.test(addresses[0] ?? '');

/** The ranges that a script prints: undefined for every line, none for a mere search, null for a range not by number. */
function rangesShown(commands: SedCommand[], isQuiet: boolean): (Range | null)[] | undefined {
  const quit = commands.find(({ name, addresses }) => (name === 'q' || name === 'Q') && addresses.length === 1);
  const end = quit ? lineOf(quit.addresses[0]) - Number(quit.name === 'Q') : -1;
  if (isQuiet) {
    const printing = commands.filter(({ name }) => ['p', 'l', '{', 's'].includes(name));
    const chosen = printing.filter(({ addresses }) => addresses.length > 0 && !isSearch(addresses));
    if (chosen.length > 0) return chosen.map((command) => (command.negated ? null : rangeOf(command)));
    return printing.some(({ name, addresses }) => name === 'p' && addresses.length === 0) && printing.length === 1
      ? [[1, end]]
      : [];
  }

  const deletions = commands.filter(({ name, addresses }) => name === 'd' && !isSearch(addresses));
  const [deletion] = deletions;
  if (!deletion) return quit ? [[1, end]] : undefined;
  if (deletion.addresses.length === 0) return [[end, end]];
  let kept: Range | null = [1, end];
  for (const command of deletions) kept = kept && afterDeleting(kept, command);
  return [kept];
}

function afterDeleting([first, last]: Range, command: SedCommand): Range | null {
  const [from, to] = rangeOf(command);
  if (command.negated) return [from, to];
  if (from === 1) return [to + 1, last];
  return to === -1 ? [first, from - 1] : null;
}

function rangeOf({ addresses: [first, last = first] }: SedCommand): Range {
  const from = lineOf(first);
  return [from, last?.startsWith('+') ? from + Number(last) : lineOf(last)];
}

const lineOf = (address?: string): number => (address === '$' ? -1 : Number(address));
