// A long session is derived again whenever it gains a line, and analysing its commands is the dearest part of that.
// So what each command did is kept for the next time.
import type { Effects } from '../effects/trace/effects.js';
import { recordKey } from '../sources/records/record-key.js';

export interface EffectsCache {
  /** Takes note of something that the effects of later commands can depend on. */
  dependOn(...inputs: unknown[]): void;
  /** Gives what `analyse` would. */
  effects(analyse: () => Effects): Effects;
}

export const NO_CACHE: EffectsCache = { dependOn() {}, effects: (analyse) => analyse() };

/** An entry is found by a hash of all inputs so far, so a change to one call makes every later command new. */
export class KeptEffects implements EffectsCache {
  private readonly earlier = new Map<number, string>();
  private readonly lines: string[] = [];
  private key = 0;

  /** `saved` is what `save` gave the last time, or ''. */
  constructor(saved: string) {
    for (const line of saved.split('\n').filter(Boolean)) this.earlier.set(Number.parseInt(line, 10), line);
  }

  dependOn(...inputs: unknown[]): void {
    this.key = recordKey(JSON.stringify([this.key, inputs]));
  }

  effects(analyse: () => Effects): Effects {
    const line = this.earlier.get(this.key) ?? `${this.key} ${JSON.stringify(analyse())}`;
    this.lines.push(line);
    return JSON.parse(line.slice(line.indexOf(' ')));
  }

  /** One line for each command: its hash, and its effects as JSON. */
  save(): string {
    return this.lines.join('\n');
  }
}
