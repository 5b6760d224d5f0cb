import { sum } from 'd3-array';
import { type ColumnOf, code, heading, type Page, subheading, table, text } from '../../output/page.js';
import { percent, plural, usd } from '../../output/words.js';
import { columnName, previousName } from './period-names.js';
import type { Saving } from './savings.js';
import type { TwoPeriods } from './split-page.js';
import { sessionName } from './titles.js';

export interface WithSavings extends TwoPeriods {
  savings: Saving[];
}

/** Less than this prints as $0.00. */
const HALF_A_CENT = 0.005;
const SESSIONS_NAMED = 3;
/** A smaller share of the bill is not worth a change of habit. */
const WORTH_ADVICE = 0.02;

function trendSentence(report: WithSavings, { trend, previous_usd, previous_share }: Saving): string {
  if (!report.previous.cost_usd) return '';
  if (previous_usd === 0) return ` None was found in ${previousName(report)}.`;
  const moved = trend === 'same' ? 'is unchanged from' : `is ${trend} from`;
  return ` Its share of the bill ${moved} ${percent(previous_share)} (${usd(previous_usd)}) in ${previousName(report)}.`;
}

function sessionsSentence({ sessions, turns, top_sessions }: Saving): string {
  const where = `${turns === null ? '' : `${plural(turns, 'turn')} of `}${plural(sessions, 'session')}`;
  const named = top_sessions.slice(0, SESSIONS_NAMED).map((top) => `${sessionName(top)} (${usd(top.usd)})`);
  if (named.length === 0) return `This affected ${where}.`;
  return `This affected ${where}${sessions > named.length ? '. The costliest were' : ':'} ${named.join(', ')}.`;
}

/** Most of a long turn's cost is no saving, but it shows how much of the work is done in long contexts. */
function wholeCost({ name, turns_usd }: Saving, bill: number): string {
  if (name !== 'long-context' || !turns_usd) return '';
  return ` In all, such turns cost ${usd(turns_usd)}, or ${percent(turns_usd / bill)} of the bill.`;
}

/** A table of all, and then what to do about each of the `detailed` largest. */
export function savingsBlocks(report: WithSavings, detailed = Infinity): Page {
  const bill = report.totals.cost_usd;
  if (!bill) return [];
  const shown = report.savings.filter((saving) => Math.max(saving.usd, saving.previous_usd) >= HALF_A_CENT);
  const open = shown.filter((saving) => saving.usd >= HALF_A_CENT);
  const advised = open.filter((saving) => saving.share >= WORTH_ADVICE);
  const total = sum(report.savings, (saving) => saving.usd);
  const compared = Boolean(report.previous.cost_usd);
  const summary = `Up to about ${usd(total)} (${percent(total / bill)} of the bill) could have been saved. No dollar is counted twice.`;
  return [
    heading('What could be saved'),
    text(open.length > 0 ? summary : 'ccsleuth found nothing to save.'),
    table(shown, [
      ['Saving', 'text', (row) => row.title],
      ['Basis', 'fixed', (row) => row.basis],
      ...(compared ? [[columnName(report, 'previous'), 'usd', (row) => row.previous_usd] as ColumnOf<Saving>] : []),
      [columnName(report, 'totals'), 'usd', (row) => row.usd],
      ['Share', 'percent', (row) => row.share],
      ...(compared ? [['Trend', 'fixed', (row) => row.trend] as ColumnOf<Saving>] : []),
    ]),
    compared && shown.length > 0 && text('The trend is that of the share of the bill.'),
    ...advised
      .slice(0, detailed)
      .flatMap((saving, index) => [
        subheading(`${index + 1}. ${saving.title}: ${usd(saving.usd)}, ${percent(saving.share)} of the bill`),
        text(`${saving.cause}${wholeCost(saving, bill)} ${sessionsSentence(saving)}${trendSentence(report, saving)}`),
        text(saving.action),
        code(saving.paste),
      ]),
    advised.length > detailed &&
      text('To see what to do about the smaller ones too, add `--format plain` or `--format html`.'),
  ];
}
