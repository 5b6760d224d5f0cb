import { isDestructive } from '../../effects/trace/effects.js';
import type { Rule } from './rule.js';

export const destructiveGit: Rule = {
  name: 'destructive-git',
  means: 'A git command ran that can discard work. Whether there was any to discard is not known.',
  matters: 'A rewind does not bring back what git discarded, unless an edit tool had touched the file before.',
  remedy: 'Run `ccsleuth recover --call ID --apply` for the files, and `git reflog` for commits.',
  variants: {
    'reset-hard': 'git reset --hard',
    checkout: 'git checkout, restore or switch wrote over changed files',
    clean: 'git clean removed untracked files',
    'stash-drop': 'git stash drop or clear',
    'branch-delete': 'git branch -D removed a branch, merged or not',
    'force-push': 'git push replaced or removed what the remote had',
  },
  example: { wrong: 'git reset --hard', right: 'git stash' },
  failsCheck: () => false,
  subject: ({ detail }) => detail ?? '',
  inTimeline: ({ detail }) => `${detail} can discard work`,
  check: ({ gitActs }) =>
    gitActs
      .filter(({ act }) => isDestructive(act))
      .map(({ act, evidence, command }) => ({ variant: act, evidence, path: null, detail: command })),
};
