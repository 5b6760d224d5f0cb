import { centsBetween, dollars, priceNote, signedDollars } from '../../output/amounts.js';
import { projectName } from '../../output/names.js';
import { type ColumnOf, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { abbreviate, count, percent, plural, shortId } from '../../output/words.js';
import { FEWEST_DAYS } from '../../stats/shifts.js';
import { dollarsOf } from '../inflation/activity.js';
import { inflationHeadline } from '../inflation/page.js';
import type { CostReport } from './data.js';
import { shiftSentence } from './shifts-page.js';
import type { Change } from './spend.js';
import { costHeadline, periodName, splitTable } from './split-page.js';

const MOST_ROWS = 8;
const MOST_SESSIONS = 5;

export const isEmpty = ({ totals, previous }: CostReport): boolean => totals.turns + previous.turns === 0;

/** The answer, and straight after it whatever weakens it. */
export function openingBlocks(report: CostReport): Page {
  const unpriced = report.unpriced.map(
    ({ model, turns, tokens }) =>
      `Unpriced, and so in no dollar figure: ${model}, with ${abbreviate(tokens)} tokens in ${plural(turns, 'turn')}.`,
  );
  return [lead(costHeadline(report)), list([...report.warnings, ...unpriced].map((note) => `Warning: ${note}`))];
}

export function cacheSentence(report: CostReport): Page {
  const rates = [report.previous, report.totals].flatMap((period) =>
    period.cache_hit_rate === null ? [] : `${percent(period.cache_hit_rate)} in ${periodName(report, period)}`,
  );
  return [rates.length > 0 && text(`Cache hit rate: ${rates.join(', ')}.`)];
}

export function shiftBlocks({ shifts, rows }: CostReport): Page {
  const nothing =
    rows.length < FEWEST_DAYS
      ? 'There are too few days with turns to look for a shift.'
      : 'No shift in the bash-edit ratio or turns per prompt stands out from noise.';
  return [heading('When it changed'), list(shifts.map(shiftSentence)) || text(nothing)];
}

export function breakdownBlocks(report: CostReport): Page {
  const restOf = (rows: Change[]) =>
    `And ${count(rows.length)} more, with ${dollars(dollarsOf(rows))} in ${periodName(report, report.totals)}.`;
  const section = <Row extends Change>(rows: Row[], ...names: ColumnOf<Row>[]): Page => [
    table(rows.slice(0, MOST_ROWS), [
      ...names,
      [periodName(report, report.previous), 'usd', (row) => dollars(row.previous_usd)],
      [periodName(report, report.totals), 'usd', (row) => dollars(row.cost_usd)],
      [
        'Change',
        'usd',
        (row) => (row.change_usd === null ? null : signedDollars(centsBetween(row.previous_usd, row.cost_usd) / 100)),
      ],
      ['Tokens', 'number', (row) => abbreviate(row.tokens), 'optional'],
      ['Cached', 'percent', (row) => row.cache_hit_rate, 'optional'],
    ]),
    rows.length > MOST_ROWS && text(restOf(rows.slice(MOST_ROWS))),
  ];
  const project: ColumnOf<{ project: string }> = ['Project', 'path', (row) => projectName(row.project)];
  return [
    heading('Where it went'),
    ...section(report.by_project, project),
    ...section(report.by_model, ['Model', 'path', (row) => row.model]),
    ...section(report.by_branch, ['Branch', 'line', (row) => row.git_branch || '(none)'], project),
    ...section(report.by_thread, ['Thread', 'fixed', (row) => row.thread]),
    table(report.dearest_sessions.slice(0, MOST_SESSIONS), [
      ['Dearest sessions', 'fixed', (row) => shortId(row.session_id)],
      project,
      ['From', 'fixed', (row) => row.first_day],
      ['Prompts', 'count', (row) => row.prompts],
      ['Turns', 'count', (row) => row.turns],
      ['Cost', 'usd', (row) => dollars(row.cost_usd)],
    ]),
  ];
}

export const closingNote = ({ prices, totals, previous, timezone }: CostReport): string =>
  `${priceNote(prices, totals.lower_bound_turns + previous.lower_bound_turns)} Days are in ${timezone}.`;

export function costPage(report: CostReport): Page {
  if (isEmpty(report)) return openingBlocks(report);
  const measured = report.inflation.metrics.turns_per_prompt !== null;
  return [
    ...openingBlocks(report),
    report.previous.turns > 0 && splitTable(report),
    ...cacheSentence(report),
    ...shiftBlocks(report),
    measured &&
      text(
        `In these two months: ${inflationHeadline(report.inflation)} This is an association; see \`ccsleuth inflation\`.`,
      ),
    ...breakdownBlocks(report),
    text(closingNote(report)),
  ];
}
