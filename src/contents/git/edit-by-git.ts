// Takes an edit out of a file that also holds uncommitted work. Git's version cannot stand in for such a file, but
// replaying the edit on that version shows which lines the edit changes, and to what.

import type { Content } from '../../model/content.js';
import { isSame, textOf } from '../../model/content.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import type { Rewrite } from '../solver/events.js';
import { merge } from '../text/merge.js';
import { version } from '../text/version.js';
import { addedWords, reachesOtherWork, spellsOut } from '../text/words.js';
import type { GitHistory } from './history.js';

/** `forward` replays the call's edit of the file. */
export function backwardByGit(git: GitHistory, call: RecalledCall, path: string, forward: Rewrite): Rewrite {
  return (edited) => {
    const [committed] = git.clueAt(path, call.start).suggests?.() ?? [];
    if (!committed || committed.doubts.length > 0) return [];
    const [replayed] = forward(committed.content);
    if (!replayed || !isToldApart(call, committed.content, replayed.content, edited)) return [];
    const old = merge(edited, replayed.content, committed.content);
    const givesEdited = old && forward(old).some(({ content }) => isSame(content, edited));
    return givesEdited ? [version(old, 'git', 'worked-out')] : [];
  };
}

/** Whether the edit's lines are sure to have been as they are in git, and the other work is sure to be no part of it. */
function isToldApart(call: RecalledCall, committed: Content, replayed: Content, edited: Content): boolean {
  const [committedText, replayedText, editedText] = [textOf(committed), textOf(replayed), textOf(edited)];
  if (committedText === null || replayedText === null || editedText === null) return false;
  if (committedText === replayedText || replayedText === editedText) return false;
  // A wildcard or a line number would have removed the user's version of a line just as well.
  const namesWhatWent = addedWords(replayedText, committedText).every((word) => spellsOut(call, word));
  const writesWords = addedWords(committedText, replayedText).length > 0;
  return namesWhatWent && writesWords && !reachesOtherWork(committedText, replayedText, editedText);
}
