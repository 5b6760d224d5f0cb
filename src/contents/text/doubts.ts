// Each way in which old content may be wrong.

/**
 * - `exact`: a record of the bytes, or sources that confirm each other.
 * - `likely`: nothing contradicts it, but it rests on an assumption.
 * - `inexact`: there is a particular reason to doubt it, so it is used only on request.
 */
export type Exactness = 'exact' | 'likely' | 'inexact';

type About = 'text' | 'line-ends' | 'mode' | 'existence' | 'author';

/** What each is about, what it makes of a file, and its words. Of two versions, the one with the earlier doubts is preferred. */
export const DOUBTS = {
  'worked-out': ['text', 'likely', 'it rests on working out what the command did'],
  'presumed-new': ['existence', 'likely', 'nothing shows that the file was there before'],
  'usual-mode': ['mode', 'likely', 'no record shows whether it was executable'],
  'usual-ends': ['line-ends', 'likely', 'its lines are taken to end as those of files like it do'],
  timing: ['author', 'likely', "only the file's time ties it to the call"],
  'earlier-call': ['author', 'likely', 'an earlier call may have changed it too, which is not taken back'],
  'unseen-edit': ['text', 'likely', 'an edit by hand between prompts would be missing'],
  'unseen-script': ['text', 'likely', 'a script that ran in between may have changed it'],
  uncommitted: ['text', 'likely', "git's version may lack work that was never committed"],
  replayed: ['text', 'inexact', 'it was worked out from the command, and no record confirms it'],
  'written-since': ['text', 'likely', 'the file was written again afterwards'],
  'line-ends': ['line-ends', 'inexact', 'the record does not show whether its lines ended in LF or CRLF'],
  'last-line': ['line-ends', 'inexact', 'the record does not show how its last line ended'],
  'blank-lines': ['text', 'inexact', 'it was joined from slices, which may have lost blank lines at their edges'],
  mode: ['mode', 'inexact', 'whether it was executable is a guess'],
  'looks-new': ['existence', 'inexact', 'it may have been there before'],
  'may-have-changed': ['text', 'inexact', 'something may have changed it after it was seen'],
  'not-shown': ['author', 'inexact', 'nothing shows that the call changed it'],
  'later-work': ['author', 'inexact', 'later work on it would go too'],
  'side-by-side': ['author', 'inexact', 'someone else may have made the change'],
  unexplained: ['author', 'inexact', 'it differs by more than the commands explain'],
  'older-version': ['text', 'inexact', "it had uncommitted work, which git's version lacks"],
  unconfirmed: ['text', 'inexact', 'it is a version from another time'],
} as const satisfies Record<string, [About, Exactness, string]>;

export type Doubt = keyof typeof DOUBTS;

export const ALL_DOUBTS = Object.keys(DOUBTS) as Doubt[];
export const END_DOUBTS: readonly Doubt[] = ['line-ends', 'last-line'];
/** The doubts about what the lines say, as against how they end. */
export const TEXT_DOUBTS = ALL_DOUBTS.filter((doubt) => !END_DOUBTS.includes(doubt));

export function exactnessOf(doubts: readonly Doubt[]): Exactness {
  if (doubts.length === 0) return 'exact';
  return doubts.some((doubt) => DOUBTS[doubt][1] === 'inexact') ? 'inexact' : 'likely';
}

/** Whether there is a particular reason to think that the lines are wrong. A replay is merely unconfirmed. */
export const mayHaveWrongLines = (doubts: readonly Doubt[]): boolean =>
  exactnessOf(doubts.filter((doubt) => doubt !== 'replayed' && !['line-ends', 'mode'].includes(DOUBTS[doubt][0]))) ===
  'inexact';

const worstOf = (doubts: readonly Doubt[]) => Math.max(-1, ...doubts.map((doubt) => ALL_DOUBTS.indexOf(doubt)));

/** For sorting: negative if the first doubts are the slighter. */
export const compareDoubts = (a: readonly Doubt[], b: readonly Doubt[]): number => worstOf(a) - worstOf(b);
