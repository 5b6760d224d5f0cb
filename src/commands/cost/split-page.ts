// The change in cost: in a sentence, factor by factor, and by kind of token.
import { greatest, sum } from 'd3-array';
import { centsBetween, dollars, signedDollars, tenths } from '../../output/amounts.js';
import { type Table, table } from '../../output/page.js';
import { abbreviate, count, percent, usd } from '../../output/words.js';
import { roundToTotal } from '../../stats/split.js';
import type { CostFactor, Explanation } from './factors.js';
import { columnName, periodTitle, previousName } from './period-names.js';
import type { PeriodDays } from './periods.js';
import type { PricePart } from './price-parts.js';
import type { Totals } from './sums.js';

/** What these blocks need of a review, be it of one machine or of a team. */
export interface Comparison extends Explanation {
  in_progress: boolean;
  totals: Totals & PeriodDays;
  previous: Totals & PeriodDays;
}

type Cause = CostFactor | PricePart;

/** Output is a few tokens in a thousand, so whole percents would hide its moves. */
const finePercent = (share: number) => `${(share * 100).toFixed(1)}%`;

const CAUSES: Record<Cause['name'], { title: string; subject: string; format: (level: number) => string }> = {
  prompts: { title: 'Prompts', subject: 'prompts', format: count },
  turns_per_prompt: { title: 'Turns per prompt', subject: 'turns per prompt', format: tenths },
  tokens_per_turn: { title: 'Tokens per turn', subject: 'tokens per turn', format: abbreviate },
  price_per_token: {
    title: 'Paid per million tokens',
    subject: 'the amount paid per million tokens',
    format: (level) => usd(level * 1e6),
  },
  model_mix: { title: 'Model mix', subject: 'the mix of models', format: percent },
  cache_hit_rate: { title: 'Cache hit rate', subject: 'the cache hit rate', format: finePercent },
  output_share: { title: 'Share of output', subject: "output's share of the tokens", format: finePercent },
  list_price: { title: 'List prices', subject: 'list prices', format: percent },
  surcharges: {
    title: 'Surcharges',
    subject: 'surcharges (for fast mode, long contexts, the one-hour cache and so on)',
    format: (level) => percent(Number(level.toFixed(4))),
  },
  turns_without_prompt: { title: 'Turns with no prompt', subject: 'turns with no prompt', format: count },
};

/** Shown only when they moved a cent. */
const MINOR_CAUSES: Cause['name'][] = ['output_share', 'surcharges'];

/** The factors, with the price per token in its parts. Rounded so that the printed dollars add up too. */
export function roundedSplit({ factors, price_parts, totals, previous }: Comparison) {
  const change = centsBetween(previous.cost_usd, totals.cost_usd);
  const causes = factors
    .flatMap((factor): Cause[] =>
      factor.name === 'price_per_token' && price_parts.length > 0 ? price_parts : [factor],
    )
    .filter((cause) => cause.name !== 'turns_without_prompt' || cause.previous || cause.current);
  const cents = roundToTotal(
    causes.map((cause) => cause.usd * 100),
    change,
  );
  return {
    change: change / 100,
    causes: causes
      .map((cause, index) => ({ ...cause, ...CAUSES[cause.name], usd: (cents[index] as number) / 100 }))
      .filter((cause) => cause.usd !== 0 || !MINOR_CAUSES.includes(cause.name)),
  };
}

type ShownCause = ReturnType<typeof roundedSplit>['causes'][number];

function whatHappened(cause: ShownCause, { model_shift: shift }: Comparison): string {
  const { name, subject, format, previous, current } = cause;
  if (name === 'model_mix' && shift) {
    return `work moved from ${shift.from} to the ${cause.usd > 0 ? 'dearer' : 'cheaper'} ${shift.to}`;
  }
  if (name === 'list_price' && cause.model)
    return `the list price of ${cause.model} ${cause.usd > 0 ? 'rose' : 'fell'}`;
  if (previous === null || current === null || format(previous) === format(current)) return `${subject} changed`;
  return `${subject} ${current > previous ? 'rose' : 'fell'} from ${format(previous)} to ${format(current)}`;
}

/** A move between models is told even when it is not the main cause, if it comes to this share of the change. */
const NOTABLE_SHARE = 0.2;

/** Ends the first sentence with the cause that pushed hardest in the direction of the change. */
function reasons(report: Comparison, { change, causes }: ReturnType<typeof roundedSplit>): string {
  const told = (cause: ShownCause) => `${whatHappened(cause, report)} (${signedDollars(cause.usd)})`;
  const main = greatest(causes, (cause) => cause.usd * Math.sign(change)) as ShownCause;
  const mix = causes.find(({ name, usd }) => name === 'model_mix' && Math.abs(usd) >= NOTABLE_SHARE * Math.abs(change));
  return `, above all because ${told(main)}${mix && mix !== main ? `, while ${told(mix)}` : ''}.`;
}

export function costHeadline(report: Comparison): string {
  const { totals, previous, in_progress } = report;
  const [now, then] = [periodTitle(totals), previousName(report)];
  if (totals.turns === 0) {
    return previous.turns > 0
      ? `${now} has no turns, against ${dollars(previous.cost_usd)} in ${then}.`
      : `${now} has no turns, and neither has ${then}.`;
  }
  if (totals.cost_usd === null) return `${now} used ${abbreviate(totals.tokens)} tokens, all on unpriced models.`;
  const spent = in_progress ? `${now} has cost ${usd(totals.cost_usd)} so far` : `${now} cost ${usd(totals.cost_usd)}`;
  if (!previous.cost_usd)
    return `${spent}; ${then} has no ${previous.turns > 0 ? 'priced ' : ''}turns to compare with.`;
  const split = roundedSplit(report);
  if (split.change === 0) return `${spent}, as did ${then}.`;
  const size = Math.abs(split.change);
  const moved = `${split.change > 0 ? 'up' : 'down'} ${usd(size)} (${percent(size / previous.cost_usd)})`;
  return `${spent}, ${moved} on ${then}${reasons(report, split)}`;
}

export function splitTable(report: Comparison): Table | false {
  const { totals, previous } = report;
  const { change, causes } = roundedSplit(report);
  const rows = causes.map(({ title, format, ...cause }) => ({
    title,
    previous: cause.previous === null ? null : format(cause.previous),
    current: cause.current === null ? null : format(cause.current),
    usd: cause.usd,
  }));
  const total = { title: 'Cost', previous: dollars(previous.cost_usd), current: dollars(totals.cost_usd), usd: change };
  const comparable = totals.cost_usd !== null && previous.cost_usd !== null;
  return table(
    [...rows, total],
    [
      ['Factor', 'fixed', (row) => row.title],
      [columnName(report, 'previous'), 'number', (row) => row.previous],
      [columnName(report, 'totals'), 'number', (row) => row.current],
      ['Effect', 'usd', (row) => (comparable ? signedDollars(row.usd) : null)],
    ],
  );
}

const KINDS = [
  { title: 'Input', usd: 'input_usd', tokens: 'input_tokens' },
  { title: 'Output', usd: 'output_usd', tokens: 'output_tokens' },
  { title: 'Cache reads', usd: 'cache_read_usd', tokens: 'cache_read_tokens' },
  { title: 'Cache writes', usd: 'cache_write_usd', tokens: 'cache_write_tokens' },
] as const;

/** Dollars by kind of token. What the four kinds leave of the bill went on web searches. */
export function kindsTable(report: Comparison): Table | false {
  const { totals, previous } = report;
  const searches = (period: Totals) => (period.cost_usd ?? 0) - sum(KINDS, (kind) => period[kind.usd]);
  const rows = KINDS.map((kind) => ({
    title: kind.title as string,
    previous: previous[kind.usd] ?? 0,
    current: totals[kind.usd] ?? 0,
    tokens: abbreviate(totals[kind.tokens]),
  }));
  const searched = { title: 'Web searches', previous: searches(previous), current: searches(totals), tokens: '' };
  if (Math.max(searched.previous, searched.current) >= 0.005) rows.push(searched);
  return table(totals.cost_usd === null || previous.cost_usd === null ? [] : rows, [
    ['Kind', 'fixed', (row) => row.title],
    [columnName(report, 'previous'), 'usd', (row) => row.previous],
    [columnName(report, 'totals'), 'usd', (row) => row.current],
    ['Change', 'usd', (row) => signedDollars(centsBetween(row.previous, row.current) / 100)],
    ['Tokens', 'number', (row) => row.tokens, 'optional'],
  ]);
}
