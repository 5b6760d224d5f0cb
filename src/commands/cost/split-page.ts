// The change in cost: in a sentence, and factor by factor.
import { greatest } from 'd3-array';
import { centsBetween, dollars, signedDollars, tenths } from '../../output/amounts.js';
import { type Table, table } from '../../output/page.js';
import { abbreviate, count, percent, usd } from '../../output/words.js';
import { roundToTotal } from '../../stats/split.js';
import type { CostReport } from './data.js';
import type { CostFactor } from './factors.js';

const FACTORS: Record<CostFactor['name'], { title: string; format: (level: number) => string }> = {
  prompts: { title: 'Prompts', format: count },
  turns_per_prompt: { title: 'Turns per prompt', format: tenths },
  tokens_per_turn: { title: 'Tokens per turn', format: abbreviate },
  price_per_token: { title: 'Price per million tokens', format: (level) => usd(level * 1e6) },
  turns_without_prompt: { title: 'Turns with no prompt', format: count },
};

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export const monthName = ({ month }: { month: string }): string => MONTHS[Number(month.slice(5)) - 1] as string;

export const monthTitle = (period: { month: string }): string => `${monthName(period)} ${period.month.slice(0, 4)}`;

/** The short name of a period, for a column. */
export const periodName = ({ in_progress }: CostReport, period: CostReport['totals']): string =>
  `${monthName(period).slice(0, 3)}${in_progress ? ` 1-${Number(period.to.slice(8))}` : ''}`;

/** Rounded so that the dollars that are printed add up, as the exact ones do. */
export function roundedSplit({ factors, totals, previous }: CostReport) {
  const change = centsBetween(previous.cost_usd, totals.cost_usd);
  const shown = factors.filter((factor) => factor.name !== 'turns_without_prompt' || factor.previous || factor.current);
  const exact = shown.map((factor) => factor.usd * 100);
  const parts = roundToTotal(exact, change);
  return {
    change: change / 100,
    factors: shown.map((factor, index) => ({
      ...factor,
      ...FACTORS[factor.name],
      usd: (parts[index] as number) / 100,
    })),
  };
}

/** The factor that pushed hardest in the direction of the change. */
function mainCause({ change, factors }: ReturnType<typeof roundedSplit>): string {
  const cause = greatest(factors, (factor) => factor.usd * Math.sign(change));
  if (!cause || cause.previous === null || cause.current === null) return '';
  const moved = `${cause.current > cause.previous ? 'rose' : 'fell'} from ${cause.format(cause.previous)}`;
  return ` The largest part: ${cause.title.toLowerCase()} ${moved} to ${cause.format(cause.current)} (${signedDollars(cause.usd)}).`;
}

export function costHeadline(report: CostReport): string {
  const { totals, previous, in_progress } = report;
  const [now, then] = [monthTitle(totals), `${in_progress ? 'the same part of ' : ''}${monthName(previous)}`];
  const hasBaseline = previous.turns > 0;
  if (totals.turns === 0) {
    return `${now} has no turns${hasBaseline ? `, against ${dollars(previous.cost_usd)} in ${then}` : `, and neither has ${then}`}.`;
  }
  if (totals.cost_usd === null) return `${now} used ${abbreviate(totals.tokens)} tokens, all on unpriced models.`;
  const spent = `${now} ${in_progress ? `has cost ${usd(totals.cost_usd)} so far` : `cost ${usd(totals.cost_usd)}`}`;
  if (!previous.cost_usd) return `${spent}; ${then} has no ${hasBaseline ? 'priced ' : ''}turns to compare with.`;
  const split = roundedSplit(report);
  if (split.change === 0) return `${spent}, as did ${then}.`;
  const size = Math.abs(split.change);
  const moved = `${split.change > 0 ? 'up' : 'down'} ${usd(size)} (${percent(size / previous.cost_usd)})`;
  return `${spent}, ${moved} on ${then}.${mainCause(split)}`;
}

export function splitTable(report: CostReport): Table | false {
  const { totals, previous } = report;
  const { change, factors } = roundedSplit(report);
  const rows = factors.map(({ title, format, ...factor }) => ({
    title,
    previous: factor.previous === null ? null : format(factor.previous),
    current: factor.current === null ? null : format(factor.current),
    usd: factor.usd,
  }));
  const total = { title: 'Cost', previous: dollars(previous.cost_usd), current: dollars(totals.cost_usd), usd: change };
  const comparable = totals.cost_usd !== null && previous.cost_usd !== null;
  return table(
    [...rows, total],
    [
      ['Factor', 'fixed', (row) => row.title],
      [periodName(report, previous), 'number', (row) => row.previous],
      [periodName(report, totals), 'number', (row) => row.current],
      ['Effect', 'usd', (row) => (comparable ? signedDollars(row.usd) : null)],
    ],
  );
}
