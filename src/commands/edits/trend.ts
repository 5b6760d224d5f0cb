// Finds when the share of Bash edits was different: the run of periods that stands out most from all the others.

export interface PeriodEdits {
  group: string;
  bash_edits: number;
  tool_edits: number;
}

export interface StandOut {
  first: string;
  last: string;
  share: number;
  shareOfOthers: number;
  /** No later period has an edit. */
  lastsToEnd: boolean;
}

/** Fewer, on either side, say nothing of a habit. */
const FEWEST_EDITS = 20;
const LEAST_DIFFERENCE = 0.05;
/** In standard errors. Many runs are tried, so the best of them must clear a high bar. */
const LEAST_SCORE = 4;

/** `periods` are oldest first. Null if no run differs by more than chance would give. */
export function standOutIn(periods: PeriodEdits[]): StandOut | null {
  const rated = periods.filter(({ bash_edits, tool_edits }) => bash_edits + tool_edits > 0);
  const allByBash = rated.reduce((sum, period) => sum + period.bash_edits, 0);
  const all = rated.reduce((sum, period) => sum + period.tool_edits, allByBash);
  const variance = (allByBash / all) * (1 - allByBash / all);
  let best: StandOut | null = null;
  let bestScore = LEAST_SCORE;
  // A run from the first period is the same split as the run that follows it.
  for (const [start, first] of [...rated.entries()].slice(1)) {
    let [byBash, edits] = [0, 0];
    for (const last of rated.slice(start)) {
      byBash += last.bash_edits;
      edits += last.bash_edits + last.tool_edits;
      const others = all - edits;
      const [share, shareOfOthers] = [byBash / edits, (allByBash - byBash) / others];
      const difference = Math.abs(share - shareOfOthers);
      const score = difference / Math.sqrt(variance * (1 / edits + 1 / others));
      if (Math.min(edits, others) < FEWEST_EDITS || difference < LEAST_DIFFERENCE || score <= bestScore) continue;
      bestScore = score;
      best = { first: first.group, last: last.group, share, shareOfOthers, lastsToEnd: last === rated.at(-1) };
    }
  }
  return best;
}
