import { groupBy } from '../../collections.js';
import { dollars, priceNote, tenths } from '../../output/amounts.js';
import { type ColumnOf, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { abbreviate, count, percent, plural, shortId } from '../../output/words.js';
import { FEWEST_DAYS } from '../../stats/shifts.js';
import { dollarsOf, type Totals } from '../../stats/sums.js';
import { inflationHeadline } from '../inflation/page.js';
import { boughtBlocks } from './bought-page.js';
import type { CostReport } from './data.js';
import { type FolderNamer, shortAndFull } from './folder-names.js';
import { costHeadline } from './headline.js';
import { limitBlocks } from './limits-page.js';
import { COST, costColumns } from './period-columns.js';
import { previousName } from './period-names.js';
import { savingsBlocks } from './savings-page.js';
import { shiftSentence } from './shifts-page.js';
import { type AgainstPrevious, againstPrevious, dearestFirst } from './spend.js';
import { kindsTable, splitNote, splitTable } from './split-page.js';
import { titleColumns } from './titles.js';

/** A review, whether its rows are days or the groups of `--by`. */
type Review = Omit<CostReport, 'rows'>;

const MOST_ROWS = 8;
const MOST_SESSIONS = 5;
const SAVINGS_IN_A_TERMINAL = 3;
const THREAD_NAMES = { main: 'Main conversation', subagents: 'Subagents', teammates: 'Members of agent teams' };
const STARTERS = { person: 'People', program: 'Programs', teammate: 'Agent teams' };
export const LIMITS_IN_DETAIL = 5;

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

function editsSentence(report: Review): string {
  const share = ({ bash_edits, tool_edits, bash_edit_ratio }: Review['totals']) =>
    bash_edit_ratio !== null &&
    `${percent(bash_edit_ratio)} (${count(bash_edits)} of ${count(bash_edits + tool_edits)})`;
  const [now, then, before] = [share(report.totals), share(report.previous), previousName(report)];
  if (!now) return `No edit was found${then ? `. In ${before}, the share made through Bash was ${then}` : ''}.`;
  return `The share of edits made through Bash was ${now}${then ? `, against ${then} in ${before}` : `; ${before} has no edits`}.`;
}

export function shiftBlocks(report: CostReport): Page {
  const nothing =
    report.rows.length < FEWEST_DAYS
      ? 'There are too few days of work to tell whether habits shifted on one of them.'
      : 'No shift can be dated to one day, in that share or in turns per prompt.';
  return [
    heading('When it changed'),
    text(editsSentence(report)),
    list(report.shifts.map(shiftSentence)) || text(nothing),
  ];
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
    const before = dollars(dollarsOf(rest.map((row) => ({ cost_usd: row.previous_usd }))));
    const against = report.previous.turns > 0 ? `, against ${before} before` : '';
    return [
      table(rows.slice(0, MOST_ROWS), columns),
      rest.length > 0 && text(`And ${count(rest.length)} more, which cost ${dollars(dollarsOf(rest))}${against}.`),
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
    report.by_started_by.some((row) => row.started_by !== 'person') &&
      table(report.by_started_by, [
        ['Started by', 'fixed', (row) => STARTERS[row.started_by]],
        ...amounts,
        ['Prompts', 'count', (row) => row.prompts],
        ['Turns each', 'number', (row) => row.turns_per_prompt && tenths(row.turns_per_prompt)],
      ]),
    table(report.dearest_sessions.slice(0, MOST_SESSIONS), [
      ['Costliest sessions', 'fixed', (row) => shortId(row.session_id)],
      ...titleColumns(report.dearest_sessions),
      project,
      ['First day', 'fixed', (row) => row.first_day, 'optional'],
      ['Prompts', 'count', (row) => row.prompts, 'optional'],
      ['Turns', 'count', (row) => row.turns, 'optional'],
      COST,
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
    ...(report.previous.turns > 0 ? [splitTable(report), splitNote(report)] : []),
    ...limitBlocks(report, LIMITS_IN_DETAIL),
    ...savingsBlocks(report, inTerminal ? SAVINGS_IN_A_TERMINAL : Infinity),
    ...breakdownBlocks(report, shortAndFull),
    ...boughtBlocks(report),
    ...shiftBlocks(report),
    measured &&
      text(
        `${inflationHeadline(report.inflation)} This covers both periods, and does not prove a cause; see \`ccsleuth inflation\`.`,
      ),
    text(closingNote(report)),
    inTerminal && text('--month, --quarter, or --since with --until reviews another period.'),
  ];
}
