// Per-prompt figures of the treated side against its baseline, within project and model.
import { sum } from 'd3-array';
import { compareText, groupBy } from '../../collections.js';
import { compare, MIN_SESSIONS, type StratumShare, withCounterpart } from '../../stats/compare.js';
import type { SessionCost, SideBasis, Sides } from './sides.js';

export type InflationComparison = ReturnType<typeof compareSides>;

interface Placed {
  row: SessionCost;
  /** Its project and model. Only rows of one stratum are compared with each other. */
  stratum: string;
  treated: boolean;
}

const SIDE_NAMES: Record<SideBasis, { baseline: string; treated: string }> = {
  marker: { baseline: 'without Bash-first', treated: 'with Bash-first' },
  behaviour: { baseline: 'that mostly use the file tools', treated: 'that mostly edit or read through Bash' },
  date: { baseline: 'before the date', treated: 'from the date on' },
};

const sizeOf = (rows: SessionCost[]) => ({
  sessions: new Set(rows.map((row) => row.session_id)).size,
  prompts: sum(rows, (row) => row.prompts),
});

function bySide<T>(placed: Placed[], figures: (rows: SessionCost[]) => T): { baseline: T; treated: T } {
  const side = (treated: boolean) => placed.filter((item) => item.treated === treated).map(({ row }) => row);
  return { baseline: figures(side(false)), treated: figures(side(true)) };
}

/** The ratio of an amount per prompt, and what the treated prompts used beyond the baseline's rate. */
function measure(matched: Placed[], amount: 'turns' | 'cache_read_tokens' | 'cost_usd') {
  const cells = matched.flatMap(({ row, stratum, treated }): StratumShare[] => {
    const count = amount === 'cost_usd' ? row.priced_prompts : row.prompts;
    return count > 0 ? [{ session: row.session_id, stratum, treated, count, total: row[amount] }] : [];
  });
  const comparison = compare(cells);
  if (!comparison) return { comparison, excess: null };
  const used = sum(withCounterpart(cells), ({ treated, total }) => (treated ? total : 0));
  const beyond = (ratio: number) => used - used / ratio;
  const excess = { estimate: beyond(comparison.ratio), low: beyond(comparison.low), high: beyond(comparison.high) };
  return { comparison, excess };
}

function whyNoRatio({ basis, rows }: Sides, placed: Placed[], matched: Placed[]): string {
  if (rows.length === 0) return 'No prompt has a turn.';
  const names = SIDE_NAMES[basis];
  const empty = placed.some(({ treated }) => treated) ? names.baseline : names.treated;
  const among = placed.length < rows.length ? ', among those with enough edits and reads to show a habit' : '';
  if (new Set(placed.map(({ treated }) => treated)).size < 2) return `There are no sessions ${empty}${among}.`;
  if (matched.length === 0) return `No project and model has sessions both ${names.treated} and ${names.baseline}.`;
  const kept = bySide(matched, sizeOf);
  return (
    `Too few sessions share a project and model: ${kept.treated.sessions} ${names.treated} and ` +
    `${kept.baseline.sessions} ${names.baseline}, where each side needs ${MIN_SESSIONS}.`
  );
}

/** Those with the most prompts first. */
function strataOf(matched: Placed[]) {
  const figures = (rows: SessionCost[]) => {
    const size = sizeOf(rows);
    return { ...size, turns_per_prompt: sum(rows, ({ turns }) => turns) / size.prompts };
  };
  const promptsIn = (own: Placed[]) => sum(own, ({ row }) => row.prompts);
  return [...groupBy(matched, ({ stratum }) => stratum)]
    .sort(([a, inA], [b, inB]) => promptsIn(inB) - promptsIn(inA) || compareText(a, b))
    .map(([, own]) => {
      const { repository, model } = (own[0] as Placed).row;
      return { project: repository, model, ...bySide(own, figures) };
    });
}

export function compareSides(sides: Sides) {
  const { basis, rows, isTreated } = sides;
  const placed = rows.flatMap((row): Placed[] => {
    const treated = isTreated(row);
    return treated === undefined ? [] : [{ row, treated, stratum: `${row.repository}\0${row.model}` }];
  });
  const matched = withCounterpart(placed);
  const kept = new Set(matched);
  const unmatched = placed.filter((item) => !kept.has(item));
  const turns = measure(matched, 'turns');
  const cacheReads = measure(matched, 'cache_read_tokens');
  const cost = measure(matched, 'cost_usd');

  const gaps = [
    !cacheReads.comparison && 'Cache reads cannot be compared, because one side has none.',
    !cost.comparison && 'Cost cannot be compared, because too few sessions have a price.',
  ];
  const unsure = matched.filter(({ row }) => basis === 'marker' && row.bash_first === 'unknown');
  return {
    basis,
    prompts_by: sides.prompts_by,
    metrics: {
      turns_per_prompt: turns.comparison,
      cache_read_per_prompt: cacheReads.comparison,
      cost_per_prompt: cost.comparison,
    },
    reason: turns.comparison ? gaps.filter(Boolean).join(' ') || null : whyNoRatio(sides, placed, matched),
    excess: { turns: turns.excess, cache_read_tokens: cacheReads.excess, cost_usd: cost.excess },
    compared: bySide(matched, sizeOf),
    left_out: {
      no_counterpart: bySide(unmatched, sizeOf),
      no_habit: sizeOf(rows.filter((row) => isTreated(row) === undefined)),
      automated: sizeOf(sides.automated),
    },
    /** In the baseline, though their version of Claude Code may have sent the instruction without recording it. */
    marker_unknown: sizeOf(unsure.map(({ row }) => row)),
    strata: strataOf(matched),
  };
}
