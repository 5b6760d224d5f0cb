// grep and its kin. The files that they list are often handed to a program that edits them.
import { posix } from 'node:path';
import { hasExtension } from '../files/names.js';
import type { Program, Programs } from '../shell/call.js';
import { show } from '../shell/reads.js';
import { each } from '../shell/tables.js';
import { UNKNOWN } from '../trace/text.js';

const GREP_VALUED = [
  '-e',
  '-f',
  '-m',
  '-A',
  '-B',
  '-C',
  '-d',
  '-D',
  '--regexp',
  '--file',
  '--max-count',
  '--after-context',
  '--before-context',
  '--context',
  '--include',
  '--exclude',
  '--exclude-dir',
];
const RIPGREP_VALUED = [
  ...GREP_VALUED,
  '-g',
  '-t',
  '-T',
  '-r',
  '-j',
  '-M',
  '-E',
  '--glob',
  '--iglob',
  '--type',
  '--type-not',
  '--replace',
  '--max-depth',
  '--sort',
];

/** With one of `treeOptions` and no path it searches the working folder, and otherwise stdin. */
function search(valued: string[], treeOptions: string[]): Program {
  return (call) => {
    const options = call.options({ valued });
    const places = options.operands.slice(options.has('-e', '-f', '--regexp', '--file', '--files') ? 0 : 1);
    const streams = places.length > 0 || !options.has(...treeOptions) ? call.inputs(places) : [];
    // A pattern that matches every line is a way to number them.
    if (/^\^?$/.test(options.operands[0] ?? UNKNOWN) && !options.has('-c', '-v', '-q'))
      for (const stream of streams) call.print({ ...show(call.trace, stream, call.name), text: UNKNOWN });
    if (!options.has('-l', '-L', '--files-with-matches', '--files-without-match', '--files') || places.length === 0)
      return;
    const end = options.has('-Z', '-0', '--null') ? '\0' : '\n';
    call.print(
      places.map((place) => `${hasExtension(place) ? posix.dirname(place) : place}/${UNKNOWN}${end}`).join(''),
    );
  };
}

export const searchers: Programs = {
  ...each(['grep', 'egrep', 'fgrep', 'zgrep'], search(GREP_VALUED, ['-r', '-R', '--recursive'])),
  // These take an open stdin for their input, which is why they hang when Claude Code leaves it open.
  ...each(['rg', 'ag', 'ack'], search(RIPGREP_VALUED, ['--files', '--type-list'])),
};
