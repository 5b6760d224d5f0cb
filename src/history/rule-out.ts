// A claim falls only on the word of a source that saw everything. Silence from any other proves nothing.
import type { Activity, Claim, Complete, Span, Written } from './types.js';

export class Coverage {
  constructor(private readonly complete: Complete[]) {}

  /** Whether every change to the path in that time was seen. */
  sawAll(path: string, { from, to }: Span): boolean {
    return this.complete.some(({ during, covers }) => during.from <= from && to <= during.to && covers(path));
  }

  /** Until when all that the claim can change was watched, from that time on. Null if it was not watched then. */
  watchedUntil({ path, folder, action, mayReachHome }: Claim, since: string): string | null {
    if (path === null && mayReachHome) return null;
    const stretch = this.complete.findLast(
      ({ during, covers }) =>
        during.from <= since && since <= during.to && covers(path ?? folder, path !== null && action === 'delete'),
    );
    return stretch?.during.to ?? null;
  }
}

/** What is left of a claim that no sighting confirms. */
export type Remainder = { is: 'standing' } | { is: 'ruled-out' } | { is: 'still-running'; since: string };

/** `sightings` are all of the file that the claim names, whoever they are put down to. */
export function remainderOf(
  claim: Claim,
  { during, kind }: Activity,
  coverage: Coverage,
  sightings: Written[],
): Remainder {
  const watchedUntil = claim.evidence === 'observed' ? null : coverage.watchedUntil(claim, during.from);
  if (watchedUntil === null) return { is: 'standing' };
  if (watchedUntil < during.to)
    return kind === 'job' ? { is: 'still-running', since: watchedUntil } : { is: 'standing' };
  // One snapshot can stand for several calls, and then shows only the last write to a file.
  const mayBeHidden =
    claim.evidence === 'inferred' &&
    kind === 'call' &&
    sightings.some(
      ({ source, seenAt, since = seenAt }) => source === 'snapshots' && since < during.to && during.to <= seenAt,
    );
  return { is: mayBeHidden ? 'standing' : 'ruled-out' };
}

/**
 * The one exception. Claude Code's diff names every file that git sees, so it stands in for a glob that it has a match
 * for. A script may also have changed files that git does not see, so that doubt stays.
 */
export const isReplacedByDiff = ({ kind, target }: Claim, { source, isDifferent }: Written): boolean =>
  target !== 'file' && kind !== 'opaque' && source === 'transcript' && isDifferent === true;
