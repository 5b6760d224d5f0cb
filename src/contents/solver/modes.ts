// Whether a file was executable at a moment. That stays as it is until a step may change it.
import type { Version } from '../text/version.js';
import type { Moment, Step } from './events.js';

const modeAt = ({ clues }: Moment) => clues.findLast((clue) => clue.executable !== undefined)?.executable;

/** By the first clue from that moment on. */
export function modeSeenFrom(moments: Moment[], start: number): boolean | null {
  for (let index = start; index < moments.length; index++) {
    const moment = moments[index] as Moment;
    const mode = modeAt(moment);
    if (mode !== undefined) return mode;
    if ('step' in moment.next && !moment.next.step.keepsMode) break;
  }
  return null;
}

/** By the last clue up to that moment. */
export function modeLeftAt(
  moments: Moment[],
  start: number,
  versionBefore: (step: Step) => Version | null,
): boolean | null {
  for (let index = start; index >= 0; index--) {
    const mode = modeAt(moments[index] as Moment);
    if (mode !== undefined) return mode;
    const next = moments[index - 1]?.next;
    if (!next || !('step' in next)) continue;
    if (!next.step.keepsMode) break;
    // A write that makes a file does not make it executable.
    const found = versionBefore(next.step);
    if (found?.content.exists === false && !found.doubts.includes('looks-new')) return false;
  }
  return null;
}
