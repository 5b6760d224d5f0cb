import type { Read } from '../../effects/trace/effects.js';
import { isModelShell, type Rule } from './rule.js';

export const partialRead: Rule = {
  name: 'partial-read',
  means: 'The model read part of a file through Bash or PowerShell. Trimming the output of a program does not count.',
  matters:
    'Each further part that is read can cost a turn, and every turn reads the whole conversation from the cache again.',
  remedy:
    'Run `ccsleuth inflation` to see what those parts cost, and `ccsleuth doctor` to see how to turn the ' +
    'Bash-first instruction off.',
  variants: { sed: 'sed -n', head: 'head', tail: 'tail', awk: 'awk with a test on the line number' },
  example: { wrong: "sed -n '40,80p' src/server.js", right: 'cat src/server.js' },
  failsCheck: () => false,
  subject: ({ file }) => file,
  inTimeline: () => null,
  check: ({ tool, reads }) =>
    reads
      .filter((read) => read.partial && isModelShell(tool))
      .map((read) => ({ variant: read.method, evidence: 'inferred', path: read.path, detail: describeRange(read) })),
};

export function describeRange({ from, to }: Pick<Read, 'from' | 'to'>): string | null {
  if (from === null || to === null) return null;
  if (to === -1) return from < 0 ? `last ${-from} lines` : `from line ${from}`;
  return `lines ${from} to ${to}`;
}
