// Works out the patch for one file, or why there is none. Content is never guessed.
import { groupBy } from '../collections.js';
import type { Backup } from '../rewind/checkpoints.js';
import { coverageOf } from '../rewind/coverage.js';
import { END_OF_TIME, type Step } from '../rewind/history.js';
import { afterReversals, canRedo, propagate, type Reversal, reversalsOf, type State } from './chain.js';
import type { Witnesses } from './witnesses.js';

export type Obstacle = 'no-old-content' | 'no-new-content' | 'built-on' | 'does-not-fit' | 'not-text' | 'empty-file';

export type Rebuilt =
  /** `fromDisk`: no record shows what the call left, so the patch starts from the file as it is now. */
  | { status: 'patched'; reversals: Reversal[]; fromDisk: boolean }
  | { status: 'already-back' }
  | { status: 'cannot'; obstacle: Obstacle };

export interface Leftover {
  path: string;
  /** The session's steps on the path between the target prompt and the rewind. */
  steps: Step[];
  backup: Backup | null;
  /** The restore set the file to `backup`. */
  restored: boolean;
  /** The file now; absent when the project is not on this machine. */
  disk?: { state: State };
}

export function rebuild({ path, steps, backup, restored, disk }: Leftover, witnesses: Witnesses): Rebuilt {
  const { kept } = coverageOf(steps, backup);
  const left = restored ? steps.slice(0, kept) : steps;
  const [first, last] = [left[0] as Step, left.at(-1) as Step];
  const told = [...groupBy(left, (step) => step.call).values()].map(([step]) => witnesses.told(step as Step));
  const known = (...states: State[]) => states.find((state) => state !== undefined);

  const states = [told[0]?.before, ...told.map(({ after }, index) => known(after, told[index + 1]?.before))];
  const held = backup ? witnesses.backupText(backup) : undefined;
  const end = told.length;
  if (kept === 0) states[0] = known(held, states[0]);
  if (restored) states[end] = known(held, states[end]);
  propagate(states, told);
  // What the calls themselves recorded goes before what was seen around them.
  if (!reversalsOf(states, told)) {
    states[0] = known(states[0], witnesses.seenBefore(path, first));
    states[end] = known(states[end], witnesses.seenAfter(path, last));
    propagate(states, told);
  }

  const cannot = (obstacle: Obstacle): Rebuilt => ({ status: 'cannot', obstacle });
  if (disk && disk.state === undefined) return cannot('not-text');
  const builtOn =
    witnesses.stepsOn(path).at(-1) !== steps.at(-1) ||
    witnesses.isDisturbed(path, (steps.at(-1) as Step).at, END_OF_TIME);
  const fromDisk = disk !== undefined && !builtOn && !reversalsOf(states, told);
  if (fromDisk) {
    states[end] = known(states[end], disk.state);
    propagate(states, told);
  }
  const reversals = reversalsOf(states, told);
  if (!reversals) return cannot(states[0] === undefined ? 'no-old-content' : builtOn ? 'built-on' : 'no-new-content');
  if (states[0] !== undefined && states[0] === (disk ? disk.state : states[end])) return { status: 'already-back' };
  if (reversals.some(({ hunks, creates, deletes }) => hunks.length === 0 && creates !== deletes))
    return cannot('empty-file');

  // The client shows CRLF files with plain line ends, so such a record does not give the bytes.
  const lostLineEnds =
    typeof states[0] === 'string' &&
    !states[0].includes('\r\n') &&
    [disk?.state, states[end]].some((state) => state?.includes('\r\n'));
  if (lostLineEnds) return cannot('no-old-content');
  // One file that does not fit would make git refuse the whole patch.
  if (disk && afterReversals(disk.state as string | null, reversals) === undefined) {
    return canRedo(disk.state, told) ? { status: 'already-back' } : cannot('does-not-fit');
  }
  return { status: 'patched', reversals, fromDisk };
}
