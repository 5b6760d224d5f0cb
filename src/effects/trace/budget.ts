// Bounds the work spent on one command, so that no text can hang the analysis.

const MAX_STEPS = 200_000;
const BUSY_STEPS = 20_000;
const ROUNDS_ALWAYS_FOLLOWED = 20;
const MAX_DEPTH = 100;
export const CHARACTERS_PER_STEP = 200;

/** Thrown when a command asks for more work than any real one. */
export class Refusal extends Error {
  constructor(readonly bound: 'too-long' | 'too-deep' | 'too-much-work') {
    super(bound);
  }
}

export class Budget {
  private steps = 0;
  private depth = 0;

  /** Counts one step of work, and more for a step that goes through a long text. */
  spend(characters = 0): void {
    this.steps += 1 + characters / CHARACTERS_PER_STEP;
    if (this.steps > MAX_STEPS) throw new Refusal('too-much-work');
  }

  /** So much work is done that a long loop should let this round, with unknown values, stand for the rest. */
  isBusyAt(round: number): boolean {
    return round > ROUNDS_ALWAYS_FOLLOWED && this.steps > BUSY_STEPS;
  }

  nested<T>(work: () => T): T {
    this.spend();
    if (++this.depth > MAX_DEPTH) throw new Refusal('too-deep');
    const result = work();
    this.depth--;
    return result;
  }
}
