// Works out the patch for one file, or why there is none. Content is never guessed.

import {
  afterReversals,
  canRedo,
  type Link,
  propagate,
  type Reversal,
  reversalBetween,
  reversalsOf,
  type State,
} from '../../analysis/recover/chain.js';
import type { Backup } from '../../analysis/rewind/checkpoints.js';
import { ABSENT } from '../../analysis/rewind/contents.js';
import { coverageOf } from '../../analysis/rewind/coverage.js';
import type { Step } from '../../analysis/rewind/history.js';
import { groupBy } from '../../collections.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { Witnesses } from './witnesses.js';

export type Obstacle =
  'no-old-content' | 'no-new-content' | 'looks-new' | 'built-on' | 'does-not-fit' | 'not-text' | 'empty-file';

export type Rebuilt =
  | {
      status: 'patched';
      reversals: Reversal[];
      /** No record shows what the call left, so the patch starts from the file as it is now. */
      fromDisk: boolean;
      /** When the old content was seen, if the call itself did not record it. */
      seenAt?: string;
    }
  | { status: 'already-back' }
  | { status: 'cannot'; obstacle: Obstacle };

export interface Leftover {
  path: string;
  /** The undone turns' steps on the path. */
  steps: Step[];
  backup: Backup | null;
  /** The restore set the file to `backup`. */
  restored: boolean;
  /** Reads a file as it is now; null when the project is not on this machine. */
  disk: ((path: string) => State) | null;
}

const known = (...states: State[]) => states.find((state) => state !== undefined);
const cannot = (obstacle: Obstacle): Rebuilt => ({ status: 'cannot', obstacle });

export function rebuild({ path, steps, backup, restored, disk }: Leftover, witnesses: Witnesses): Rebuilt {
  const now = disk?.(path);
  if (disk && now === undefined) return cannot('not-text');
  const { kept } = coverageOf(steps, backup);
  const left = restored ? steps.slice(0, kept) : steps;
  const [first, last] = [left[0] as Step, left.at(-1) as Step];
  const told = [...groupBy(left, (step) => step.call).values()].map(([step]) => witnesses.told(step as Step));
  const states = [told[0]?.before, ...told.map(({ after }, index) => known(after, told[index + 1]?.before))];
  const end = told.length;
  /** Fills in a state only while the better sources before it leave a gap. Returns whether it was needed. */
  const consult = (index: number, source: () => State) => {
    propagate(states, told);
    if (states[index] !== undefined || reversalsOf(states, told)) return false;
    states[index] = source();
    return states[index] !== undefined;
  };

  const held = backup ? witnesses.backupText(backup) : undefined;
  if (kept === 0) states[0] = known(held, states[0]);
  if (restored) states[end] = known(held, states[end]);
  consult(end - 1, () =>
    left.filter(({ call }) => call === last.call).length === 1 ? movedText(last, witnesses, disk) : undefined,
  );
  const earlier = witnesses.seenBefore(path, first);
  const seenAt = consult(0, () => earlier.state) ? earlier.at : undefined;
  consult(end, () => witnesses.seenAfter(path, last));
  const builtOn = !isLastWord(steps.at(-1) as Step, witnesses);
  const fromDisk = consult(end, () => (builtOn ? undefined : now));
  propagate(states, told);

  const reversals = reversalsOf(states, told);
  if (!reversals && states[0] === undefined)
    return cannot(first.contentBefore === ABSENT ? 'looks-new' : 'no-old-content');
  if (!reversals) return cannot(builtOn ? 'built-on' : 'no-new-content');
  if (states[0] !== undefined && states[0] === (disk ? now : states[end])) return { status: 'already-back' };
  // The client shows CRLF files with plain line ends, so such a record does not give the bytes.
  const hasCrlf = (state: State) => state?.includes('\r\n');
  if (states[0] && !hasCrlf(states[0]) && (hasCrlf(now) || hasCrlf(states[end]))) return cannot('no-old-content');
  const fitted = now === undefined ? reversals : fitTo(now, reversals, told);
  if (!Array.isArray(fitted)) return fitted;
  if (fitted.some(({ hunks, creates, deletes }) => hunks.length === 0 && creates !== deletes))
    return cannot('empty-file');
  return { status: 'patched', reversals: fitted, fromDisk, seenAt };
}

function isLastWord(step: Step, witnesses: Witnesses): boolean {
  const path = step.path as string;
  return witnesses.stepsOn(path).at(-1) === step && !witnesses.isDisturbed(path, step.at, END_OF_TIME);
}

/** What a file that was moved away held, as its destination shows. */
function movedText(step: Step, witnesses: Witnesses, disk: Leftover['disk']): State {
  const destination = witnesses.destinationOf(step);
  if (!destination?.path || destination.target !== 'file') return undefined;
  const path = destination.path;
  if (witnesses.stepsOn(path).filter(({ call }) => call === step.call).length > 1) return undefined;
  const told = witnesses.told(destination);
  const states = [told.before, told.after];
  propagate(states, [told]);
  return known(states[1], isLastWord(destination, witnesses) ? disk?.(path) : undefined) ?? undefined;
}

/** The same change as a diff from the file as it is now. One file that does not fit makes git refuse the whole patch. */
function fitTo(now: string | null, reversals: Reversal[], told: Link[]): Reversal[] | Rebuilt {
  const result = afterReversals(now, reversals);
  // Putting lines back fits a file that has them already, and then the removal fits too, on more lines.
  const growth = reversals
    .flatMap(({ hunks }) => hunks)
    .reduce((lines, hunk) => lines + hunk.newLines - hunk.oldLines, 0);
  if ((result === undefined || growth > 0) && now !== null && canRedo(now, told)) return { status: 'already-back' };
  return result === undefined ? cannot('does-not-fit') : [reversalBetween(result, now)];
}
