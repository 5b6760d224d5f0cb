// What `recover` and `show` call things.
import type { Basis, Doubt } from '../../analysis/recover/version.js';
import type { Cause } from './plan.js';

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

export const DOUBT_WORDS: Record<Doubt, string> = {
  'worked-out': 'it rests on working out what the command did',
  'presumed-new': 'nothing shows that the file was there before',
  'usual-mode': 'no record shows whether it was executable',
  uncommitted: "git's version may lack work that was never committed",
  'unseen-edit': 'an edit by hand between turns would be missing',
  'unseen-script': 'a script that ran in between may have changed it',
  'written-since': 'the file was written again afterwards',
  'usual-ends': 'its lines are taken to end in LF',
  timing: "only the file's time ties it to the call",
  'earlier-call': 'an earlier call may have changed it too, which is not taken back',
  'line-ends': 'the record does not show whether its lines ended in LF or CRLF',
  'last-line': 'the record does not show how its last line ended',
  mode: 'whether it was executable is a guess',
  'looks-new': 'it may have been there before',
  'may-have-changed': 'something may have changed it after it was seen',
  'not-shown': 'nothing shows that the call changed it',
  'later-work': 'later work on it would go too',
  'side-by-side': 'someone else may have made the change',
  unexplained: 'it differs by more than the commands explain',
  'older-version': "it had uncommitted work, which git's version lacks",
  unconfirmed: 'it is a version from another time',
};

export const CAUSE_WORDS: Record<Cause, string> = {
  'no-old-content': 'No record holds what it contained before.',
  'no-new-content': 'No record holds what the call left in it, and the project is not on this machine.',
  'transcript-gone': 'Its transcript is gone, and the database keeps no file contents.',
  'does-not-fit': 'Conflict: later work changed the same lines. The old version can still be had whole.',
  'built-on': 'It was changed again since, and no record tells the two changes apart.',
  inexact: 'The old content was found, but may not be exact. --inexact takes it all the same.',
  'no-old-mode': 'Only its permissions were set, and no record shows the old ones.',
  'looks-new': 'It looks new, but no record proves that. Delete it if git shows it as untracked.',
  'in-doubt': 'It is not known whether the call changed it.',
  'side-by-side': 'It changed while other work ran at the same time, so the change may be yours.',
  'changed-outside': 'No call of the session is known to have changed it, so the change may be yours.',
  overwritten: "The rewind overwrote another session's work, which its transcript may still show.",
  'only-copy': 'It was moved here from a file that does not go back, so it may be the only copy.',
  'not-named': 'The call names a folder, a pattern or no file at all, and no record says which files it changed.',
  'not-text': 'It is a folder or a device, cannot be read, or is larger than 64 MB.',
  'now-folder': 'A folder now stands where the file was. Move the folder away, and run this again.',
  link: 'It is a link, so the change went to the file that it leads to.',
  outside: 'It is outside the project.',
  'in-git-folder': "It is in git's own folder, which is never written.",
  'behind-link': 'One of its folders is a link or a file.',
  converted: '`git apply` would change its line ends or run a filter on it. --apply writes the exact bytes.',
};
