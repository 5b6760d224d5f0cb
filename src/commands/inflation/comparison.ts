// Per-prompt figures of the treated side against its baseline, within project and model.
import { sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import { type Cell, type Comparison, compare, MIN_SESSIONS, withCounterpart } from '../../stats/compare.js';
import type { PromptCost } from './prompt-costs.js';
import type { Basis, Sides } from './sides.js';

export type InflationComparison = ReturnType<typeof compareSides>;

interface Placed {
  prompt: PromptCost;
  stratum: string;
  treated: boolean;
}

const SIDE_NAMES: Record<Basis, { baseline: string; treated: string }> = {
  marker: { baseline: 'without Bash-first', treated: 'with Bash-first' },
  behaviour: { baseline: 'that mostly use the file tools', treated: 'that mostly edit or read through Bash' },
  date: { baseline: 'before the date', treated: 'from the date on' },
};

const sizeOf = (prompts: PromptCost[]) => ({
  sessions: new Set(prompts.map((prompt) => prompt.session_id)).size,
  prompts: prompts.length,
});

function bySide<T>(placed: Placed[], figures: (prompts: PromptCost[]) => T): { baseline: T; treated: T } {
  const side = (treated: boolean) => placed.filter((item) => item.treated === treated).map(({ prompt }) => prompt);
  return { baseline: figures(side(false)), treated: figures(side(true)) };
}

/** One cell for each session, stratum and side. Prompts with no amount are left out. */
function cellsOf(groups: Placed[][], amountOf: (prompt: PromptCost) => number | null): Cell[] {
  return groups.flatMap((group) => {
    const { prompt, stratum, treated } = group[0] as Placed;
    const amounts = group.map((item) => amountOf(item.prompt)).filter((amount) => amount !== null);
    const cell = { session: prompt.session_id, stratum, treated, count: amounts.length, total: sum(amounts) };
    return cell.count > 0 ? [cell] : [];
  });
}

/** What the treated prompts used beyond what they would have at the baseline's rate. */
function excessOf(cells: Cell[], comparison: Comparison | null) {
  if (!comparison) return null;
  const used = sum(withCounterpart(cells), ({ treated, total }) => (treated ? total : 0));
  const beyond = (ratio: number) => used - used / ratio;
  return { estimate: beyond(comparison.ratio), low: beyond(comparison.low), high: beyond(comparison.high) };
}

function whyNoRatio(basis: Basis, placed: Placed[], matched: Placed[]): string {
  const names = SIDE_NAMES[basis];
  const [all, kept] = [bySide(placed, sizeOf), bySide(matched, sizeOf)];
  const empty = (['treated', 'baseline'] as const).find((side) => all[side].sessions === 0);
  if (empty) return `There are no sessions ${names[empty]}.`;
  if (matched.length === 0) return `No project and model has sessions both ${names.treated} and ${names.baseline}.`;
  return (
    `Too few sessions share a project and model: ${kept.treated.sessions} ${names.treated} and ` +
    `${kept.baseline.sessions} ${names.baseline}, where each side needs ${MIN_SESSIONS}.`
  );
}

function strataOf(matched: Placed[]) {
  const figures = (prompts: PromptCost[]) => ({
    ...sizeOf(prompts),
    turns_per_prompt: sum(prompts, ({ turns }) => turns) / prompts.length,
  });
  const strata = [...groupBy(matched, ({ stratum }) => stratum).values()].sort((a, b) => b.length - a.length);
  return strata.map((own) => {
    const { repository, model } = (own[0] as Placed).prompt;
    return { project: repository, model, ...bySide(own, figures) };
  });
}

export function compareSides(prompts: PromptCost[], { basis, isTreated }: Sides) {
  const placed = prompts.flatMap((prompt): Placed[] => {
    const treated = isTreated(prompt);
    return treated === undefined ? [] : [{ prompt, treated, stratum: `${prompt.repository}\0${prompt.model}` }];
  });
  const matched = withCounterpart(placed);
  const kept = new Set(matched);
  const unmatched = placed.filter((item) => !kept.has(item));
  const groups = [...groupBy(matched, (item) => `${item.prompt.session_id}\0${item.stratum}${item.treated}`).values()];
  const measure = (amountOf: (prompt: PromptCost) => number | null) => {
    const cells = cellsOf(groups, amountOf);
    const comparison = compare(cells);
    return { comparison, excess: excessOf(cells, comparison) };
  };
  const turns = measure((prompt) => prompt.turns);
  const cacheReads = measure((prompt) => prompt.cache_read_tokens);
  const cost = measure((prompt) => prompt.cost_usd);

  const gaps = [
    !cacheReads.comparison && 'Cache reads cannot be compared, because one side has none.',
    !cost.comparison && 'Cost cannot be compared, because too few sessions have a price.',
  ];
  const noRatio = prompts.length === 0 ? 'No prompt has a turn.' : whyNoRatio(basis, placed, matched);
  const unsure = matched.filter(({ prompt }) => basis === 'marker' && prompt.bash_first === 'unknown');
  return {
    basis,
    metrics: {
      turns_per_prompt: turns.comparison,
      cache_read_per_prompt: cacheReads.comparison,
      cost_per_prompt: cost.comparison,
    },
    reason: turns.comparison ? gaps.filter(Boolean).join(' ') || null : noRatio,
    excess: { turns: turns.excess, cache_read_tokens: cacheReads.excess, cost_usd: cost.excess },
    compared: bySide(matched, sizeOf),
    left_out: {
      no_counterpart: bySide(unmatched, sizeOf),
      no_habit: sizeOf(prompts.filter((prompt) => isTreated(prompt) === undefined)),
    },
    /** In the baseline, though their version of Claude Code may have sent the instruction without recording it. */
    marker_unknown: sizeOf(unsure.map(({ prompt }) => prompt)),
    strata: strataOf(matched),
  };
}
