// When a session is known to have removed a file: by its name, with its folder, or through a glob.
import { foldersAbove } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import type { Replayed } from '../replay/calls.js';
import { isFirm, type Step } from '../rewind/history.js';

export const isGlob = ({ path, target }: Step): boolean =>
  target === 'pattern' && path !== null && baseOf(path) !== path;

export class Removals {
  private readonly byName = new Map<string | null, number>();
  private readonly byGlob: { matches: (path: string) => boolean; time: number }[] = [];

  constructor(calls: Replayed[]) {
    for (const step of calls.flatMap(({ steps }) => steps)) {
      if (step.action !== 'delete' || !isFirm(step)) continue;
      const time = Date.parse(step.ts);
      if (isGlob(step)) this.byGlob.push({ matches: matcherOf(step.path as string), time });
      else if (!this.byName.has(step.path)) this.byName.set(step.path, time);
    }
  }

  /** Whether a call names the file or a folder above it. */
  names(path: string): boolean {
    return [path, ...foldersAbove(path)].some((each) => this.byName.has(each));
  }

  /** When the first call that removed it began; Infinity if none did. */
  timeOf(path: string): number {
    const named = [path, ...foldersAbove(path)].map((each) => this.byName.get(each) ?? Infinity);
    return Math.min(...named, this.byGlob.find(({ matches }) => matches(path))?.time ?? Infinity);
  }
}
