// The versions that a file may have held at one moment.
import { isSame } from '../../model/content.js';
import { compareDoubts, END_DOUBTS } from '../text/doubts.js';
import { type Version, withoutDoubts } from '../text/version.js';
import type { Clue } from './events.js';

/** More are not followed, which keeps the work in step with the number of events. */
export const MOST_CANDIDATES = 6;

export const suggestedBy = (clues: Clue[]): Version[] => clues.flatMap((clue) => clue.suggests?.() ?? []);

/** The candidate without the doubts that the clues end. Null if one of them rules it out. */
export function checkedBy(clues: Clue[], candidate: Version): Version | null {
  if (!clues.every((clue) => clue.allows?.(candidate.content) ?? true)) return null;
  return withoutDoubts(
    candidate,
    clues.flatMap((clue) => clue.endsDoubts ?? []),
  );
}

/** Versions with the same content become one, which is as sure as the surer of them on each point. */
export function bestFirst(versions: Version[]): Version[] {
  const textDoubts = (known: Version) => withoutDoubts(known, END_DOUBTS).doubts;
  const result: Version[] = [];
  for (const known of versions) {
    const index = result.findIndex((other) => isSame(other.content, known.content));
    const twin = result[index];
    if (!twin) {
      result.push(known);
      continue;
    }
    const endDoubts = END_DOUBTS.filter((doubt) => twin.doubts.includes(doubt) && known.doubts.includes(doubt));
    const surerText = compareDoubts(textDoubts(known), textDoubts(twin)) < 0 ? known : twin;
    const source = compareDoubts(known.doubts, twin.doubts) < 0 ? known : twin;
    result[index] = { ...source, doubts: [...textDoubts(surerText), ...endDoubts] };
  }
  return result.sort((a, b) => compareDoubts(a.doubts, b.doubts));
}
