// The review's first sentence: the cost, how far it moved, and why.
import { greatest, sort, sum } from 'd3-array';
import { dollars, signedDollars } from '../../output/amounts.js';
import { abbreviate, percent, usd } from '../../output/words.js';
import { periodTitle, previousName } from './period-names.js';
import type { PricePart } from './price-parts.js';
import { roundedSplit, type TwoPeriods } from './split-page.js';
import { lacksMuchOutput } from './warnings.js';

type Cause = ReturnType<typeof roundedSplit>['causes'][number];

/** Output is a few tokens in a thousand, so whole percents would hide its moves. */
const finePercent = (share: number) => `${(share * 100).toFixed(1)}%`;

function movement(subject: string, { previous, current }: Cause | PricePart, format: (level: number) => string) {
  if (previous === null || current === null || format(previous) === format(current)) return `${subject} changed`;
  return `${subject} ${current > previous ? 'rose' : 'fell'} from ${format(previous)} to ${format(current)}`;
}

/** Null where the figures do not bear a plain statement. */
function partInWords(part: PricePart, { model_shift: shift, totals, previous }: TwoPeriods): string | null {
  const dearer = part.usd > 0;
  switch (part.name) {
    case 'model_mix':
      return shift && `work moved from ${shift.from} to the ${dearer ? 'more expensive' : 'cheaper'} ${shift.to}`;
    case 'list_price':
      return part.model && `the list price of ${part.model} ${dearer ? 'rose' : 'fell'}`;
    case 'cache_hit_rate': {
      // More writes and less plain input move this part too, and can do so against the hit rate.
      const fell = (part.current ?? 0) < (part.previous ?? 0);
      return fell === dearer ? movement('the cache hit rate', part, finePercent) : null;
    }
    case 'output_share':
      if ([totals, previous].some(lacksMuchOutput)) return null;
      return movement('the share of tokens that were output', part, finePercent);
    case 'surcharges':
      return movement('surcharges (for fast mode, long contexts, the one-hour cache and so on)', part, finePercent);
  }
}

/** A part explains the price when it comes to about the whole of its effect. If it is more, the others cancel it. */
const ABOUT_THE_WHOLE = { low: 0.6, high: 1.5 };

function partBehindThePrice({ price_parts }: TwoPeriods): PricePart | undefined {
  const whole = sum(price_parts, (part) => part.usd);
  const largest = greatest(price_parts, (part) => part.usd / whole);
  const share = (largest?.usd ?? 0) / whole;
  return share >= ABOUT_THE_WHOLE.low && share <= ABOUT_THE_WHOLE.high ? largest : undefined;
}

function inWords(cause: Cause, report: TwoPeriods): string {
  const part = cause.name === 'price_per_token' && partBehindThePrice(report);
  const why = part && partInWords(part, report);
  // Work that is counted in turns can cost more although it took fewer.
  const agrees = ((cause.current ?? 0) - (cause.previous ?? 0)) * cause.usd > 0;
  const what = agrees
    ? movement(cause.subject, cause, cause.format)
    : `${cause.subject} cost ${cause.usd > 0 ? 'more' : 'less'}`;
  return `${why ? `${why}, so ` : ''}${what} (${signedDollars(cause.usd)})`;
}

/** As multiples of the change. */
const SIZES = {
  /** What the causes that are called the main ones must add up to. */
  most: 0.5,
  /** A cause that pushed the other way is told from this size on. */
  against: 0.5,
  /** A move between models is told from this size on, even if it is not a main cause. */
  notable: 0.1,
  /** The others took back most of a cause that is larger than this, so it does not explain the change. */
  cancelled: 2,
};

/** Ends the first sentence with the causes that pushed hardest in the direction of the change. */
function reasons(report: TwoPeriods, causes: Cause[], change: number): string {
  const size = (cause: Cause) => cause.usd / change;
  const ranked = sort(causes, (cause) => -size(cause));
  const told = (some: Cause[]) => some.map((cause) => inWords(cause, report)).join(', and ');
  const against = ranked.filter((cause) => size(cause) <= -SIZES.against).reverse();
  const although = against.length > 0 ? `, although ${told(against)}` : '';
  const main = ranked.filter((_, index) => sum(ranked.slice(0, index), size) < SIZES.most);
  if (main.some((cause) => size(cause) > SIZES.cancelled)) {
    return `. That is what is left of larger moves both ways: ${told(main)}${although}.`;
  }

  const price = causes.find(({ name }) => name === 'price_per_token') as Cause;
  const movedModels = partBehindThePrice(report)?.name === 'model_mix' && report.model_shift !== null;
  const isNotable = movedModels && size(price) >= SIZES.notable && !main.includes(price);
  return `, mainly because ${told(main)}${although}.${isNotable ? ` Also, ${inWords(price, report)}.` : ''}`;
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
  const amount = `${totals.is_lower_bound ? 'at least ' : ''}${usd(totals.cost_usd)}`;
  const spent = in_progress ? `${now} has cost ${amount} so far` : `${now} cost ${amount}`;
  if (!previous.cost_usd) {
    return `${spent}; ${then} has no ${previous.turns > 0 ? 'priced ' : ''}turns to compare with.`;
  }
  const split = roundedSplit(report);
  if (split.change === 0) return `${spent}, as did ${then}.`;
  const size = Math.abs(split.change);
  const growth = size / previous.cost_usd;
  const inPercent = growth > LARGEST_GROWTH_SHOWN ? '' : ` (${percent(growth)})`;
  const moved = `${split.change > 0 ? 'up' : 'down'} ${usd(size)}${inPercent}`;
  return `${spent}, ${moved} from ${then}${reasons(report, split.causes, split.change)}`;
}
