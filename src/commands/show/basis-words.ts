// Where `show` and `recover` say that a file's content comes from.
import type { Basis } from '../../contents/text/version.js';

/** Each fits after "from". */
export const BASIS_WORDS: Record<Basis, string> = {
  recorder: "the recorder's snapshot",
  backup: "Claude Code's backup",
  edit: "the edit tool's record",
  diff: "Claude Code's diff",
  command: 'the text of the command',
  read: 'what Claude Code showed the model',
  output: 'what a command printed',
  git: 'the commit that was checked out',
  'git-index': "git's index",
  'git-stash': 'a git stash',
  'git-history': 'another commit',
  disk: 'the file as it is now',
  'new-file': 'the signs that the file was new',
};
