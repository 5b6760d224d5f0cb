// How sure it is that the real command got to the point that the analysis is at.
import type { Setting } from './effects.js';

/**
 * What the current point lies inside.
 * - `doubt`: a condition that probably did not hold, or code that may not be the code that ran.
 * - `branch`: one of two branches, either of which may be the one that ran.
 * - `disk`: a script or a task whose text was read from the disk.
 */
type Surrounding = 'doubt' | 'branch' | 'disk';

export class Reach {
  private readonly surroundings: Surrounding[] = [];
  private readonly assumptions: (string | null)[] = [];
  private mayBeStopped = false;
  private mayBeExited = false;
  private halts = 0;

  constructor(private readonly ending: Setting['ending']) {}

  /** What happens here is only possible. */
  get isInDoubt(): boolean {
    return this.mayBeStopped || this.mayBeExited || this.surroundings.includes('doubt');
  }

  get isInBranch(): boolean {
    return this.surroundings.includes('branch');
  }

  get isFromDisk(): boolean {
    return this.surroundings.includes('disk');
  }

  /** What is taken on trust here in place of an opaque change, if anything. */
  get assumption(): string | null {
    return this.assumptions.at(-1) ?? null;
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

  fromDisk<T>(work: () => T): T {
    return this.inside('disk', work);
  }

  /** Runs `work`, taking what cannot be followed in it to be harmless under `assumption`. Null withdraws that trust. */
  trusting<T>(assumption: string | null, work: () => T): T {
    this.assumptions.push(assumption);
    const result = work();
    this.assumptions.pop();
    return result;
  }

  /** The current process may have ended here, so the rest of it is in doubt. */
  mayHaveExited(): void {
    this.mayBeExited = true;
  }

  /** The whole command may have ended here, so all that follows is in doubt. */
  mayHaveStopped(): void {
    this.mayBeStopped = true;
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
    if (this.ending !== 'ok') this.mayHaveExited();
  }

  /** Runs a process, whose `exit` ends only itself. */
  asProcess<T>(work: () => T): T {
    const before = this.mayBeExited;
    const result = work();
    this.mayBeExited = before;
    return result;
  }

  /** Runs a process that the command does not wait for. */
  apart(work: () => void): void {
    const before = this.mayBeStopped;
    this.asProcess(work);
    this.mayBeStopped = before;
  }

  /** Runs things that start at the same moment, such as the stages of a pipeline, so that none waits for another. */
  together(works: (() => void)[]): void {
    const [wasStopped, wasExited] = [this.mayBeStopped, this.mayBeExited];
    let [isStopped, isExited] = [wasStopped, wasExited];
    for (const work of works) {
      [this.mayBeStopped, this.mayBeExited] = [wasStopped, wasExited];
      work();
      isStopped ||= this.mayBeStopped;
      isExited ||= this.mayBeExited;
    }
    [this.mayBeStopped, this.mayBeExited] = [isStopped, isExited];
  }

  private inside<T>(surrounding: Surrounding, work: () => T): T {
    this.surroundings.push(surrounding);
    const result = work();
    this.surroundings.pop();
    return result;
  }
}
