// How sure it is that the real command got to the point that the analysis is at.
import type { Setting } from './effects.js';

/**
 * What the current point lies inside.
 * - `doubt`: a condition that probably did not hold, or code that may not be the code that ran.
 * - `branch`: one of two branches, either of which may be the one that ran.
 */
type Surrounding = 'doubt' | 'branch';

export class Reach {
  private readonly surroundings: Surrounding[] = [];
  private mayBeOver = false;
  private halts = 0;

  constructor(private readonly ending: Setting['ending']) {}

  /** What happens here is only possible. */
  get isInDoubt(): boolean {
    return this.mayBeOver || this.surroundings.includes('doubt');
  }

  get isInBranch(): boolean {
    return this.surroundings.includes('branch');
  }

  /** How often an `exit` or a `break` under an unknown condition was passed over. */
  get haltsPassed(): number {
    return this.halts;
  }

  /** Runs `work`; when `inDoubt`, its changes are only possible. */
  doubting<T>(inDoubt: boolean, work: () => T): T {
    return inDoubt ? this.inside('doubt', work) : work();
  }

  inBranch<T>(work: () => T): T {
    return this.inside('branch', work);
  }

  /** The command may have ended here, so all that follows is in doubt. */
  mayHaveStopped(): void {
    this.mayBeOver = true;
  }

  /** Something that can take long runs here. If the command was stopped, this may be where. */
  mayWait(): void {
    if (this.ending === 'unfinished') this.mayHaveStopped();
  }

  countHalt(): void {
    this.halts++;
  }

  /** Goes on past a halt under an unknown condition. A command that ended well is taken to have got past its checks. */
  passOverHalt(): void {
    this.countHalt();
    if (this.ending !== 'ok') this.mayHaveStopped();
  }

  /** Runs a process that can end early without ending the command. */
  apart<T>(work: () => T): T {
    const before = this.mayBeOver;
    const result = work();
    this.mayBeOver = before;
    return result;
  }

  /** Runs things that start at the same moment, such as the stages of a pipeline, so that none waits for another. */
  together(works: (() => void)[]): void {
    const mayStop = works.map((work) =>
      this.apart(() => {
        work();
        return this.mayBeOver;
      }),
    );
    if (mayStop.includes(true)) this.mayHaveStopped();
  }

  private inside<T>(surrounding: Surrounding, work: () => T): T {
    this.surroundings.push(surrounding);
    const result = work();
    this.surroundings.pop();
    return result;
  }
}
