import type { Rule } from './rule.js';

// Claude Code tests the raw text, blind to quotes and comments, so these must be as blind.
const HEREDOC = /<<-?\s*(?:(['"]?)\w+\1|\\\w+)/;
const SHIFT = /\d\s*<<\s*\d/;
const INPUT_REDIRECT = /(?:^|[\s;&|])<(?![<(])\s*\S/;
/** On Windows the timeout may never fire, and then the user ends the wait with Esc. */
const DEFAULT_TIMEOUT_SECONDS = 120;

/** Not a pattern, which would take quadratic time on a long line of `$((`. */
function shiftsInArithmetic(command: string): boolean {
  return command.split('\n').some((line) => {
    const open = line.indexOf('$((');
    const shift = open < 0 ? -1 : line.indexOf('<<', open);
    return shift >= 0 && line.includes('))', shift);
  });
}

function whatTurnsGuardOff(command: string): string | null {
  if (!command.includes('<')) return null;
  if (HEREDOC.test(command) && !SHIFT.test(command) && !shiftsInArithmetic(command)) return 'heredoc';
  return INPUT_REDIRECT.test(command) ? 'input redirect' : null;
}

const IN_TIMELINE: Record<string, string> = {
  'at-risk': 'could have waited for input',
  hung: 'waited for input until it was stopped',
};

export const stdinGuard: Rule = {
  name: 'stdin-guard',
  means:
    'The command holds something that looks like a heredoc or an input redirect, so Claude Code left its stdin open ' +
    'instead of giving it /dev/null.',
  matters: 'Anything in the call that reads that stdin waits until the timeout, two minutes by default.',
  remedy: 'Give such a program a file, a pipe or `< /dev/null`, or run it in a call of its own.',
  variants: {
    exposed: 'stdin is left open, but nothing is known to read it',
    'at-risk': 'something in the call reads the open stdin',
    hung: 'something read the open stdin, and the call timed out or was stopped after two minutes or more',
  },
  example: { wrong: 'sort < names.txt; grep ann', right: 'sort names.txt; grep ann names.txt' },
  failsCheck: (variant) => variant === 'hung',
  subject: ({ variant, detail }) => `${IN_TIMELINE[variant] ?? 'left input open, which nothing read'} (${detail})`,
  inTimeline: ({ variant }) => IN_TIMELINE[variant] ?? null,
  check({ tool, command, outcome, readsStdin, seconds = 0 }) {
    const detail = tool === 'Bash' && outcome !== 'not-run' ? whatTurnsGuardOff(command ?? '') : null;
    if (!detail) return [];
    const risky = outcome === 'timed-out' || seconds >= DEFAULT_TIMEOUT_SECONDS ? 'hung' : 'at-risk';
    return [{ variant: readsStdin ? risky : 'exposed', evidence: 'inferred', path: null, detail }];
  },
};
