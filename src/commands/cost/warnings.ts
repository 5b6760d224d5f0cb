// What the review's figures leave out.

import { greatest, pairs } from 'd3-array';
import { DAY_MS } from '../../model/time/bounds.js';
import { abbreviate, count, plural } from '../../output/words.js';
import type { Totals } from '../../stats/sums.js';
import type { TurnSpan } from './daily-work.js';
import { type NamedPeriods, periodTitle, previousName } from './period-names.js';

export interface MissingSubagents {
  agents: number;
  reported_tokens: number;
}

export const isLowerBound = (totals: Totals, missing: MissingSubagents): boolean =>
  totals.lower_bound_turns + totals.unpriced_turns + missing.agents > 0;

/** A few turns are always cut short. */
const FEW_TURNS = 0.05;

export const lacksMuchOutput = ({ lower_bound_turns, turns }: Totals): boolean => lower_bound_turns > FEW_TURNS * turns;

export function outputWarnings(report: NamedPeriods & Record<'totals' | 'previous', Totals>): string[] {
  const { totals, previous } = report;
  const periods = [
    { name: periodTitle(totals), sums: totals },
    { name: previousName(report), sums: previous },
  ].filter(({ sums }) => lacksMuchOutput(sums));
  if (periods.length === 0) return [];
  const counts = periods.map(
    ({ name, sums }) => `${count(sums.lower_bound_turns)} of ${plural(sums.turns, 'turn')} in ${name}`,
  );
  const bounded = periods.length === 1 ? 'that total is a lower bound' : 'both totals are lower bounds';
  const change = totals.turns > 0 && previous.turns > 0 ? ', and the true change may be larger or smaller' : '';
  return [`No final output count was recorded for ${counts.join(' and ')}. So ${bounded}${change}.`];
}

/** Shorter silences are taken for weekends and days off. */
const LONGEST_BREAK = { atEnd: 3, inside: 7 };

const plusDays = (day: string, days: number) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** `span` holds days, and tells a history that starts or ends within the review from one that is only idle. */
export function missingDaysWarnings(rows: { day: string }[], from: string, to: string, span: TurnSpan): string[] {
  const { first_at: first, last_at: last } = span;
  if (first === null || last === null) return [];
  const warnings: string[] = [];
  const [startsLate, endsEarly] = [first > from, daysBetween(last, to) > LONGEST_BREAK.atEnd];
  if (startsLate) warnings.push(`The data starts on ${first}, so it may not cover both periods.`);
  if (endsEarly) warnings.push(`The data ends on ${last}, so it may not cover both periods.`);
  const days = rows.map(({ day }) => day);
  const edges = [...(startsLate ? [] : [plusDays(from, -1)]), ...days, ...(endsEarly ? [] : [plusDays(to, 1)])];
  const gaps = pairs(edges)
    .map(([before, after]) => ({
      from: plusDays(before, 1),
      to: plusDays(after, -1),
      days: daysBetween(before, after) - 1,
    }))
    .filter((gap) => gap.days > LONGEST_BREAK.inside);
  const longest = greatest(gaps, (gap) => gap.days);
  if (longest) {
    const others = gaps.length > 1 ? `, nor in ${plural(gaps.length - 1, 'other gap')} of over a week` : '';
    warnings.push(
      `There are no turns from ${longest.from} to ${longest.to}${others}. That may be time off, or missing data.`,
    );
  }
  return warnings;
}

export function subagentWarnings(missing: Record<'current' | 'previous', MissingSubagents>, periods: NamedPeriods) {
  const warn = ({ agents, reported_tokens }: MissingSubagents, period: string) => {
    if (agents === 0) return [];
    const [has, their, they] = agents === 1 ? ['has', 'its', 'It'] : ['have', 'their', 'They'];
    const reported =
      reported_tokens > 0
        ? ` ${they} reported ${abbreviate(reported_tokens)} tokens. The real figure is higher, because a subagent reports only its last turn.`
        : '';
    return `${plural(agents, 'subagent')} in ${period} ${has} no transcript, so ${their} cost is left out.${reported}`;
  };
  return [warn(missing.current, periodTitle(periods.totals)), warn(missing.previous, previousName(periods))].flat();
}
