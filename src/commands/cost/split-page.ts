// The change in cost: in a sentence, factor by factor, and by kind of token.
import { greatest, least, sum } from 'd3-array';
import { centsBetween, dollars, signedDollars, tenths } from '../../output/amounts.js';
import { type Table, table } from '../../output/page.js';
import { abbreviate, count, percent, usd } from '../../output/words.js';
import { roundToTotal } from '../../stats/split.js';
import type { Totals } from '../../stats/sums.js';
import type { CostExplanation, CostFactor } from './factors.js';
import { costColumns } from './period-columns.js';
import { columnName, periodTitle, previousName } from './period-names.js';
import type { PeriodDays } from './periods.js';
import type { PricePart } from './price-parts.js';

/** What these blocks need of a review, be it of one machine or of a team. */
export interface TwoPeriods extends CostExplanation {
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
  output_share: { title: 'Share of output', subject: 'the share of tokens that were output', format: finePercent },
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
export function roundedSplit({ factors, price_parts, totals, previous }: TwoPeriods) {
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

function whatHappened(cause: ShownCause, { model_shift: shift }: TwoPeriods): string {
  const { name, subject, format, previous, current } = cause;
  if (name === 'model_mix' && shift) {
    return `work moved from ${shift.from} to the ${cause.usd > 0 ? 'more expensive' : 'cheaper'} ${shift.to}`;
  }
  if (name === 'list_price' && cause.model) {
    return `the list price of ${cause.model} ${cause.usd > 0 ? 'rose' : 'fell'}`;
  }
  if (previous === null || current === null || format(previous) === format(current)) return `${subject} changed`;
  return `${subject} ${current > previous ? 'rose' : 'fell'} from ${format(previous)} to ${format(current)}`;
}

/** A move between models is told even when it is not the main cause, if it comes to this share of the change. */
const NOTABLE_SHARE = 0.1;

/** Ends the first sentence with the cause that pushed hardest in the direction of the change. */
function reasons(report: TwoPeriods, { change, causes }: ReturnType<typeof roundedSplit>): string {
  const push = (cause: ShownCause) => cause.usd * Math.sign(change);
  const main = greatest(causes, push) as ShownCause;
  // A main cause that is far larger than the change makes no sense without the one that took most of it back.
  const offset = push(main) > 2 * Math.abs(change) ? least(causes, push) : undefined;
  const mix = causes.find(({ name, usd }) => name === 'model_mix' && Math.abs(usd) >= NOTABLE_SHARE * Math.abs(change));
  const named = [...new Set([main, offset, mix])].filter((cause) => cause !== undefined);
  const told = (some: ShownCause[]) =>
    some.map((cause) => `${whatHappened(cause, report)} (${signedDollars(cause.usd)})`).join(' and ');
  const against = named.filter((cause) => push(cause) < 0);
  const although = against.length > 0 ? `, although ${told(against)}` : '';
  return `, mainly because ${told(named.filter((cause) => push(cause) >= 0))}${although}.`;
}

/** Against a period with next to no work, a percentage says nothing. */
const LARGEST_GROWTH_SHOWN = 10;

export function costHeadline(report: TwoPeriods): string {
  const { totals, previous, in_progress } = report;
  const [now, then] = [periodTitle(totals), previousName(report)];
  if (totals.turns === 0) {
    return previous.turns > 0
      ? `${now} has no turns, against ${dollars(previous.cost_usd)} in ${then}.`
      : `${now} has no turns, and neither has ${then}.`;
  }
  if (totals.cost_usd === null) return `${now} used ${abbreviate(totals.tokens)} tokens, all on unpriced models.`;
  const spent = in_progress ? `${now} has cost ${usd(totals.cost_usd)} so far` : `${now} cost ${usd(totals.cost_usd)}`;
  if (!previous.cost_usd) {
    return `${spent}; ${then} has no ${previous.turns > 0 ? 'priced ' : ''}turns to compare with.`;
  }
  const split = roundedSplit(report);
  if (split.change === 0) return `${spent}, as did ${then}.`;
  const size = Math.abs(split.change);
  const growth = size / previous.cost_usd;
  const inPercent = growth > LARGEST_GROWTH_SHOWN ? '' : ` (${percent(growth)})`;
  const moved = `${split.change > 0 ? 'up' : 'down'} ${usd(size)}${inPercent}`;
  return `${spent}, ${moved} from ${then}${reasons(report, split)}`;
}

export function splitTable(report: TwoPeriods): Table | false {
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

/** The dollars of each kind, and then those of web searches, in cents that add up to the bill. */
function dollarsByKind(period: Totals): number[] {
  const kinds = KINDS.map((kind) => period[kind.usd] ?? 0);
  const searches = Math.max(0, (period.cost_usd ?? 0) - sum(kinds));
  const cents = [...kinds, searches].map((usd) => usd * 100);
  return roundToTotal(cents, centsBetween(0, period.cost_usd)).map((rounded) => rounded / 100);
}

export function kindsTable(report: TwoPeriods): Table | false {
  const { totals, previous } = report;
  if (totals.cost_usd === null || previous.cost_usd === null) return false;
  const [now, then] = [dollarsByKind(totals), dollarsByKind(previous)];
  const costs = (index: number) => ({ cost_usd: now[index] as number, previous_usd: then[index] as number });
  const rows = KINDS.map((kind, index) => ({
    title: kind.title as string,
    tokens: abbreviate(totals[kind.tokens]),
    ...costs(index),
  }));
  const searches = { title: 'Web searches', tokens: '', ...costs(KINDS.length) };
  if (searches.cost_usd + searches.previous_usd > 0) rows.push(searches);
  return table(rows, [
    ['Paid for', 'fixed', (row) => row.title],
    ...costColumns(report),
    ['Tokens', 'number', (row) => row.tokens, 'optional'],
  ]);
}
