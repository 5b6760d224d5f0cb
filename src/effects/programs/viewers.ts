import type { Program, Programs } from '../shell/call.js';
import { narrow, type Range, show } from '../shell/reads.js';
import { each } from '../shell/tables.js';
import { isKnown, UNKNOWN } from '../trace/text.js';
import { filter } from './filters.js';

/** Shows every line, though perhaps not as it is in the file. */
function viewer(valued: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    const ranges = options.values('-r', '--line-range').map(batRange);
    for (const stream of call.inputs(options.operands)) {
      const shown =
        ranges.length > 0 ? narrow(call.trace, stream, call.name, ranges) : show(call.trace, stream, call.name);
      call.print({ ...shown, text: UNKNOWN });
    }
  };
}

function batRange(text: string): Range {
  const [from = '', to = from] = text.split(':');
  return [Number(from || 1), to.startsWith('+') ? Number(from) + Number(to) : Number(to || -1)];
}

const cat: Program = (call) => {
  const { operands } = call.options();
  const flags = call.args.filter((word) => word.startsWith('-') && word !== '-' && word !== '--').join(' ');
  for (const [at, stream] of call.inputs(operands).entries()) {
    show(call.trace, stream, 'cat');
    const output = flags === '' ? stream : { ...stream, text: UNKNOWN };
    const path = call.shell.resolve(operands[at] ?? UNKNOWN);
    const isOneFile = isKnown(path) && stream.reads[0]?.path === path;
    if (isOneFile && (flags === '' || flags === '-n')) call.printFile(output, path, flags === '-n');
    else call.print(output);
  }
  return operands.length === 0 ? 'likely' : 'maybe';
};

const numbersLines = viewer(['-b', '-s', '-w', '-v', '-i', '-n', '-h', '-f', '-d', '-l']);

/** `nl -ba FILE` prints what `cat -n FILE` does. */
const nl: Program = (call) => {
  const [option, file = UNKNOWN, ...others] = call.args;
  const path = call.shell.resolve(file);
  if (option !== '-ba' || file.startsWith('-') || others.length > 0 || !isKnown(path)) return numbersLines(call);
  for (const stream of call.inputs([file]))
    call.printFile({ ...show(call.trace, stream, 'nl'), text: UNKNOWN }, path, true);
};

function ends(rangeOf: (count: string) => Range): Program {
  return (call) => {
    call.args = call.args.map((word, at) =>
      /^[-+]\d+$/.test(word) && !/^-(?:[nc]|-lines|-bytes)$/.test(call.args[at - 1] ?? '')
        ? `-n${word.replace('-', '')}`
        : word,
    );
    const options = call.options({ valued: ['-n', '--lines', '-c', '--bytes', '-s', '--sleep-interval', '--pid'] });
    const range = options.has('-c', '--bytes') ? null : rangeOf(options.value('-n', '--lines') ?? '10');
    for (const stream of call.inputs(options.operands)) call.print(narrow(call.trace, stream, call.name, [range]));
    if (options.has('-f', '-F', '--follow') && call.trace.setting.ending !== 'ok') call.trace.reach.mayHaveStopped();
  };
}

const CUT_VALUED = ['-d', '-f', '-c', '-b', '--delimiter', '--fields', '--characters'];

export const viewers: Programs = {
  cat,
  nl,
  pr: viewer(['-w', '-l', '-o', '-h']),
  ...each(['less', 'more'], viewer([])),
  ...each(
    ['bat', 'batcat'],
    viewer(['-r', '-l', '-H', '--line-range', '--language', '--style', '--theme', '--color', '--paging']),
  ),
  head: ends((count) => [1, count.startsWith('-') ? Number(count) - 1 : Number(count)]),
  tail: ends((count) => (count.startsWith('+') ? [Number(count) || 1, -1] : [-Math.abs(Number(count)), -1])),
  // Cutting long lines short still shows the file, and picking columns does not.
  cut: (call) =>
    (call.options({ valued: CUT_VALUED }).has('-c', '--characters')
      ? viewer(CUT_VALUED)
      : filter({ valued: CUT_VALUED }))(call),
};
