// Tests a candidate by replaying on it what came after, and comparing that with the later records.
import { type Content, isSame, textOf } from '../../model/content.js';
import { ALL_DOUBTS, type Doubt, END_DOUBTS, TEXT_DOUBTS } from '../text/doubts.js';
import { merge } from '../text/merge.js';
import { type Version, withDoubts, withoutDoubts } from '../text/version.js';
import { reachesOtherWork } from '../text/words.js';
import { MOST_CANDIDATES } from './candidates.js';
import type { Clue, Moment } from './events.js';

const MOST_MOMENTS_CHECKED = 50;
/**
 * Adding to an empty file and making a new one give the same result. And a version that was `written-since` was taken
 * from today's file, perhaps by way of a move's source, so that file cannot confirm it.
 */
const NEVER_ENDED_LATER: Doubt[] = ['looks-new', 'written-since'];

/** Null if what came after the moment at `start` contradicts the candidate; else with the doubts that remain. */
export function confirmed(candidate: Version, moments: Moment[], start: number, mayRepair = true): Version | null {
  let known = candidate;
  let contents = [known.content];
  let canEnd: Doubt[] = ALL_DOUBTS.filter((doubt) => !NEVER_ENDED_LATER.includes(doubt));
  let wasReplayed = false;
  /** Nothing unrecorded can have happened since the start, so a clue that does not fit is a contradiction. */
  let isUnbroken = true;
  /** At most an edit by hand. That is kept when a step is taken back, so it makes no difference which came first. */
  let isOnlyEdited = 'step' in (moments[start] as Moment).next;
  const end = Math.min(moments.length, start + MOST_MOMENTS_CHECKED);
  for (let index = start + 1; index < end && known.doubts.length > 0; index++) {
    const { next } = moments[index - 1] as Moment;
    // What git puts back confirms nothing about what it replaced.
    if ('step' in next && next.step.sort === 'discard') break;
    if ('step' in next && next.step.isSure) {
      const { forward, replacesAll, keepsEnds = [] } = next.step;
      if (replacesAll) break;
      contents = contents.flatMap((content) => forward?.(content) ?? []).map((result) => result.content);
      if (contents.length === 0 || contents.length > MOST_CANDIDATES) break;
      canEnd = canEnd.filter((doubt) => !END_DOUBTS.includes(doubt) || keepsEnds.includes(doubt));
      wasReplayed = true;
    } else if ('step' in next || next.doubt) {
      isUnbroken = false;
      isOnlyEdited &&= 'doubt' in next && next.doubt === 'unseen-edit';
    }
    if (known.doubts.includes('unconfirmed') && (wasReplayed || !isUnbroken)) break;

    for (const clue of (moments[index] as Moment).clues) {
      const fitting = contents.filter((content) => clue.allows?.(content) ?? true);
      if (fitting.length === 0) {
        const canRepair = wasReplayed && mayRepair && (isUnbroken || isOnlyEdited);
        const repaired = canRepair ? withOtherWork(known, contents, clue) : null;
        return (repaired && confirmed(repaired, moments, start, false)) ?? (isUnbroken ? null : known);
      }
      contents = fitting;
      const ended = known.doubts.filter((doubt) => clue.endsDoubts?.includes(doubt) && canEnd.includes(doubt));
      known = withoutDoubts(known, ended);
      // Different texts can give one result, so a replay that matches is short of proof.
      if (wasReplayed && ended.some((doubt) => TEXT_DOUBTS.includes(doubt))) known = withDoubts(known, 'worked-out');
    }
  }
  return known;
}

/**
 * A replay of the changes on `known` gave `replayed`, but the file really held something else. If the two differ only
 * in places that the changes left alone, that is other work, such as uncommitted lines, and it was there before too.
 */
function withOtherWork(known: Version, [replayed, ...others]: Content[], clue: Clue): Version | null {
  const real = clue.suggests?.().find((offer) => offer.doubts.length === 0)?.content;
  if (!real || !replayed || others.length > 0 || isSame(replayed, known.content)) return null;
  const [knownText, replayedText, realText] = [textOf(known.content), textOf(replayed), textOf(real)];
  if (knownText === null || replayedText === null || realText === null) return null;
  if (reachesOtherWork(knownText, replayedText, realText)) return null;
  const content = merge(real, replayed, known.content);
  return content && withDoubts({ ...known, content }, 'worked-out');
}
