// Why `recover` leaves a file alone, in words.
import type { Cause } from '../../recovery/plan.js';

export const CAUSE_WORDS: Record<Cause, string> = {
  'no-old-content': 'No record holds what it contained before.',
  'no-new-content': 'No record holds what the call left in it, and the project is not on this machine.',
  'transcript-gone': 'Its transcript is gone, and the database keeps no file contents.',
  'does-not-fit': 'Conflict: later work changed the same lines. The old version can still be had whole.',
  'built-on': 'It was changed again since, and no record tells the two changes apart.',
  inexact: 'The old content was found, but may not be exact. --inexact takes it all the same.',
  'no-old-mode': 'Only its permissions were set, and no record shows the old ones.',
  'looks-new': 'It looks new, but no record proves that. --inexact removes it all the same.',
  'in-doubt': 'It is not known whether the call changed it.',
  'side-by-side':
    'It changed while other work ran at the same time, so the change may be yours. --inexact takes it back.',
  overwritten: "The rewind wiped out someone else's work in it, on lines that Claude had changed too.",
  'only-copy': 'It was moved here from a file that does not go back, so it may be the only copy.',
  'not-named': 'The call names a folder, a pattern or no file at all, and no record says which files it changed.',
  'not-text': 'It is a folder or a device, or cannot be read.',
  'now-folder': 'A folder with other work in it stands where the file was. Move the folder away, and run this again.',
  link: 'It is a link, so the change went to the file that it leads to.',
  outside: 'It is outside the project, where a patch does not reach.',
  'in-git-folder': "It is in git's own folder, which is never written.",
  'behind-link': 'One of its folders is a link or a file.',
  converted:
    '`git apply` would not give it exactly: its size, its line ends, a filter, its permissions or the case of its name stand in the way. --apply does.',
  elsewhere: 'The transcripts are not your own history, so only files in the folder that you are in are written.',
};
