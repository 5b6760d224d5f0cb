import { groupBy } from '../../collections.js';
import { dollars, priceNote } from '../../output/amounts.js';
import { type ColumnOf, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { abbreviate, count, plural, shortId } from '../../output/words.js';
import { FEWEST_DAYS } from '../../stats/shifts.js';
import { dollarsOf, type Totals } from '../../stats/sums.js';
import { inflationHeadline } from '../inflation/page.js';
import type { CostReport } from './data.js';
import { type FolderNamer, shortAndFull } from './folder-names.js';
import { costColumns } from './period-columns.js';
import { savingsBlocks } from './savings-page.js';
import { shiftSentence } from './shifts-page.js';
import { type AgainstPrevious, againstPrevious, dearestFirst } from './spend.js';
import { costHeadline, kindsTable, splitTable } from './split-page.js';

/** A review, whether its rows are days or the groups of `--by`. */
type Review = Omit<CostReport, 'rows'>;

const MOST_ROWS = 8;
const MOST_SESSIONS = 5;
const SAVINGS_IN_A_TERMINAL = 3;
const THREAD_NAMES = { main: 'Main conversation', subagents: 'Subagents' };

export const isEmpty = ({ totals, previous }: Review): boolean => totals.turns + previous.turns === 0;

/** The answer, and straight after it whatever weakens it. */
export function openingBlocks(report: Review): Page {
  const unpriced = report.unpriced.map(
    ({ model, turns, tokens }) =>
      `${model} is unpriced, so no dollar figure includes its ${abbreviate(tokens)} tokens in ${plural(turns, 'turn')}. ` +
      'Give it a price with --prices FILE.',
  );
  return [lead(costHeadline(report)), list([...report.warnings, ...unpriced].map((note) => `Warning: ${note}`))];
}

export function shiftBlocks({ shifts, rows }: CostReport): Page {
  const nothing =
    rows.length < FEWEST_DAYS
      ? 'There are too few days of work to tell whether habits shifted.'
      : 'No shift stands out in turns per prompt, or in the share of edits made through Bash.';
  return [heading('When it changed'), list(shifts.map(shiftSentence)) || text(nothing)];
}

/** A branch that was checked out in several worktrees is one row. */
function branchesOf({ by_branch }: Review) {
  const branches = groupBy(by_branch, (row) => `${row.repository}\0${row.git_branch}`);
  const rows = [...branches.values()].map((own) => {
    const { repository, git_branch } = own[0] as Review['by_branch'][number];
    const previous = own.map((row) => ({ cost_usd: row.previous_usd }));
    return { repository, git_branch, ...againstPrevious(own, previous) };
  });
  return rows.sort(dearestFirst);
}

export function breakdownBlocks(report: Review, namer: FolderNamer): Page {
  const amounts = costColumns(report);
  const cached: ColumnOf<Totals> = ['Cached', 'percent', (row) => row.cache_hit_rate, 'optional'];
  const section = <Row extends AgainstPrevious>(rows: Row[], columns: ColumnOf<Row>[]): Page => {
    const rest = rows.slice(MOST_ROWS);
    return [
      table(rows.slice(0, MOST_ROWS), columns),
      rest.length > 0 && text(`And ${count(rest.length)} more, which cost ${dollars(dollarsOf(rest))}.`),
    ];
  };
  const nameOf = namer(report.by_repository.map((row) => row.repository));
  const project: ColumnOf<{ repository: string }> = ['Project', 'text', (row) => nameOf(row.repository)];
  return [
    heading('Where it went'),
    kindsTable(report),
    ...section(report.by_repository, [project, ...amounts, cached]),
    ...section(report.by_model, [['Model', 'text', (row) => row.model], ...amounts, cached]),
    ...section(branchesOf(report), [['Branch', 'text', (row) => row.git_branch || '(none)'], project, ...amounts]),
    ...section(report.by_thread, [['Done by', 'fixed', (row) => THREAD_NAMES[row.thread]], ...amounts, cached]),
    table(report.dearest_sessions.slice(0, MOST_SESSIONS), [
      ['Costliest sessions', 'fixed', (row) => shortId(row.session_id)],
      project,
      ['First day', 'fixed', (row) => row.first_day, 'optional'],
      ['Prompts', 'count', (row) => row.prompts, 'optional'],
      ['Turns', 'count', (row) => row.turns, 'optional'],
      ['Cost', 'usd', (row) => dollars(row.cost_usd)],
    ]),
  ];
}

export const closingNote = ({ prices, totals, previous, timezone }: Review): string =>
  `${priceNote(prices, totals.lower_bound_turns + previous.lower_bound_turns)} Days are in ${timezone}.`;

export function costPage(report: CostReport, inTerminal: boolean): Page {
  if (isEmpty(report)) return openingBlocks(report);
  const measured = report.inflation.metrics.turns_per_prompt !== null;
  return [
    ...openingBlocks(report),
    report.previous.turns > 0 && splitTable(report),
    ...savingsBlocks(report, inTerminal ? SAVINGS_IN_A_TERMINAL : Infinity),
    ...breakdownBlocks(report, shortAndFull),
    ...shiftBlocks(report),
    measured &&
      text(
        `${inflationHeadline(report.inflation)} This covers both periods, and does not prove a cause; see \`ccsleuth inflation\`.`,
      ),
    text(closingNote(report)),
    inTerminal && text('--month, --quarter, or --since with --until reviews another period.'),
  ];
}
