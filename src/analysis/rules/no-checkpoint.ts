import { matters } from '../../history/changes.js';
import type { Rule } from './rule.js';

export const noCheckpoint: Rule = {
  name: 'no-checkpoint',
  means: 'A file was changed, and a code restore to the prompt of that call would not undo it, or may not.',
  matters: '/rewind reports success and leaves the change on disk.',
  remedy: 'Run `ccsleuth checkpoints` before you rewind, and `ccsleuth recover last --apply` afterwards.',
  variants: {
    bash: 'a shell command changed a file that no edit tool had touched',
    subagent: 'a subagent changed a file that the main conversation had not touched',
    'user-command': 'your own ! command changed it',
    hook: 'one of your hooks changed it',
    'before-backup': 'the first backup was taken later, so it already holds the change',
    'late-backup': 'Claude Code took the backup after the edit that it was for',
    'checkpoints-off': 'no checkpoint was taken, as in headless runs and before 2.0',
  },
  example: {
    wrong: "echo 'DEBUG=1' > .env",
    right: "echo 'DEBUG=1' > /tmp/try.env  # or use the Write tool",
  },
  failsCheck: () => true,
  subject: ({ file }) => file,
  inTimeline: () => null,
  check: ({ changes }) =>
    changes
      .filter((change) => change.restorable !== true && change.evidence !== 'possible' && matters(change))
      .map(({ gap, evidence, path, action, method, restorable }) => ({
        variant: gap,
        evidence,
        path,
        detail: `${action} by ${method}${restorable === null ? ', in doubt' : ''}`,
      })),
};
