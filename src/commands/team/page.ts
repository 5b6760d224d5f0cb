import type { Zone } from '../../model/time/zone.js';
import { dollars, priceNote } from '../../output/amounts.js';
import { type Block, type ColumnOf, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { count, percent, plural, someOf } from '../../output/words.js';
import { dollarsOf } from '../../stats/sums.js';
import { chargebackTable } from '../cost/chargeback-page.js';
import { withoutHomes } from '../cost/folder-names.js';
import { costHeadline } from '../cost/headline.js';
import { costColumns, type TwoCosts } from '../cost/period-columns.js';
import { periodTitle } from '../cost/period-names.js';
import { savingsBlocks } from '../cost/savings-page.js';
import { shiftSentence } from '../cost/shifts-page.js';
import { kindsTable, splitNote, splitTable } from '../cost/split-page.js';
import type { TeamChargeback } from './chargeback.js';
import { type MachineRow, STALE_AFTER_DAYS, type TeamReport } from './data.js';

const MACHINES_IN_TERMINAL = 20;
const SAVINGS_IN_TERMINAL = 3;
const MOST_GROUPS = 8;
const NAMES_IN_SENTENCE = 5;

export const teamTitle = ({ totals }: Pick<TeamReport, 'totals'>): string =>
  `Claude Code team review, ${periodTitle(totals)}`;

const namesOf = (rows: MachineRow[]) =>
  someOf(
    rows.map((row) => row.machine),
    NAMES_IN_SENTENCE,
  );

/** The machines that have any, those with the most first. */
const withMost = (rows: MachineRow[], key: 'bash_first_sessions' | 'unsafe_rewinds') =>
  rows.filter((row) => row[key] > 0).sort((a, b) => b[key] - a[key]);

/** The answer, and straight after it whatever weakens it. */
export function openingBlocks(report: TeamReport): Page {
  const { rows, totals, prices } = report;
  const stale = rows.filter((row) => row.stale);
  const incomplete = rows.filter((row) => row.incomplete);
  const warnings = [
    ...report.warnings,
    stale.length > 0 &&
      `${namesOf(stale)} last exported more than ${STALE_AFTER_DAYS} days ago, before the period ended. Any later work is missing.`,
    incomplete.length > 0 &&
      `The files of ${namesOf(incomplete)} do not hold what was exported, so these totals may be off. ` +
        'If they are still being copied, try again later; otherwise export again.',
    totals.unpriced_turns > 0 &&
      `${plural(totals.unpriced_turns, 'turn')} ran on models without a price, and no dollar figure includes them. Give them one with --prices FILE.`,
    prices.estimated.length > 0 &&
      `${someOf(prices.estimated, NAMES_IN_SENTENCE)} exported with other prices and an older ccsleuth, so those dollars are scaled, and may be off. Upgrade it there and export again.`,
  ];
  return [
    lead(`Across ${plural(rows.length, 'machine')}, ${costHeadline(report)}`),
    list(warnings.filter((warning) => warning !== false).map((warning) => `Warning: ${warning}`)),
  ];
}

const rest = (rows: TwoCosts[], advice = ''): Block | false =>
  rows.length > 0 && text(`And ${count(rows.length)} more, with ${dollars(dollarsOf(rows))}.${advice}`);

function groupBlocks(report: TeamReport, title: string, rows: TeamReport['by_model']): Page {
  return [
    table(rows.slice(0, MOST_GROUPS), [[title, 'text', (row) => row.name], ...costColumns(report)]),
    rest(rows.slice(MOST_GROUPS)),
  ];
}

function sharedBlocks({ shared, totals }: TeamReport): Page {
  if (totals.shared_usd === 0) return [];
  const pairs = shared.slice(0, NAMES_IN_SENTENCE);
  const more = shared.length - pairs.length;
  return [
    text(
      `Work worth ${dollars(totals.shared_usd)} is on more than one machine, as after a move to a new laptop. ` +
        'A transcript does not say which of them did it, and it is counted once:',
    ),
    list([
      ...pairs.map((pair) => `${dollars(pair.cost_usd)} under ${pair.charged_to} is also on ${pair.also_held_by}.`),
      ...(more > 0 ? [`And ${plural(more, 'more pair')} of machines, which --json lists.`] : []),
    ]),
  ];
}

export function costBlocks(report: TeamReport, machinesShown: number): Page {
  const namesakes = report.rows.filter((row) => row.exports > 1);
  const shared: ColumnOf<MachineRow>[] =
    report.totals.shared_usd > 0 ? [['Shared', 'usd', (row) => dollars(row.shared_usd)]] : [];
  return [
    heading('Where it went'),
    table(report.rows.slice(0, machinesShown), [
      ['Machine', 'text', (row) => row.machine],
      ...costColumns(report),
      ...shared,
    ]),
    rest(report.rows.slice(machinesShown), ' `--format csv` lists them all.'),
    ...sharedBlocks(report),
    namesakes.length > 0 &&
      text(
        `More than one database has exported as ${namesOf(namesakes)}, and each label has one row. ` +
          'If they are different machines, give each its own label with `export --as NAME`.',
      ),
    ...groupBlocks(report, 'Repository', report.by_repository),
    ...groupBlocks(report, 'Model', report.by_model),
    kindsTable(report),
  ];
}

function editsSentence({ totals, previous }: TeamReport): string {
  if (totals.bash_edit_ratio === null) return 'No file was edited.';
  const before = previous.bash_edit_ratio === null ? '' : `, against ${percent(previous.bash_edit_ratio)} before`;
  const edits = plural(totals.bash_edits + totals.tool_edits, 'edit');
  return `Of ${edits}, ${percent(totals.bash_edit_ratio)} went through Bash${before}. /rewind does not undo those.`;
}

function bashFirstSentence({ totals, rows }: TeamReport): string {
  const on = withMost(rows, 'bash_first_sessions');
  if (on.length === 0) return 'No session shows that Claude was told to work through Bash (Bash-first).';
  const sessions = `${count(totals.bash_first_sessions)} of ${plural(totals.sessions, 'session')}`;
  return `Claude was told to work through Bash (Bash-first) in ${sessions}, on ${namesOf(on)}.`;
}

function rewindsSentence({ totals, rows }: TeamReport): string {
  if (totals.rewinds === 0) return 'No rewind was found.';
  const verdicts = `${count(totals.unsafe_rewinds)} unsafe and ${count(totals.uncertain_rewinds)} uncertain`;
  const counted = `${plural(totals.rewinds, 'rewind was', 'rewinds were')} found: ${verdicts}.`;
  const unsafe = withMost(rows, 'unsafe_rewinds');
  if (unsafe.length === 0) return counted;
  return `${counted} To see what was left behind, run \`ccsleuth rewinds\` on ${namesOf(unsafe)}.`;
}

function exportState({ exported_at, stale, incomplete }: MachineRow, zone: Zone): string {
  if (incomplete || exported_at === null) return 'incomplete';
  return stale ? `${zone.day(exported_at)} (stale)` : zone.day(exported_at);
}

export function habitBlocks(report: TeamReport, zone: Zone, machinesShown: number): Page {
  return [
    heading('Bash edits and rewinds'),
    list([
      editsSentence(report),
      ...report.shifts.map(shiftSentence),
      bashFirstSentence(report),
      rewindsSentence(report),
    ]),
    table(report.rows.slice(0, machinesShown), [
      ['Machine', 'text', (row) => row.machine],
      ['Bash edits', 'percent', (row) => row.bash_edit_ratio],
      ['Bash-first', 'number', (row) => `${count(row.bash_first_sessions)} of ${count(row.sessions)}`],
      ['Unsafe rewinds', 'count', (row) => row.unsafe_rewinds],
      ['Exported', 'fixed', (row) => exportState(row, zone)],
    ]),
  ];
}

export function closingNote({ totals, previous, timezone, prices }: TeamReport): Block {
  const sentences = [
    priceNote(prices, totals.lower_bound_turns + previous.lower_bound_turns),
    prices.repriced.length > 0 &&
      `This list replaces the prices that ${someOf(prices.repriced, NAMES_IN_SENTENCE)} exported with.`,
    `Work that two machines hold is counted once. Days are in ${timezone}.`,
  ];
  return text(sentences.filter(Boolean).join(' '));
}

export function teamChargebackPage(chargeback: TeamChargeback): Page {
  const report = { ...chargeback, rows: chargeback.machines };
  return [
    ...openingBlocks(report),
    ...chargebackTable(chargeback, withoutHomes),
    ...(chargeback.by === 'machine' ? sharedBlocks(report) : []),
    closingNote(report),
  ];
}

export function teamPage(report: TeamReport, zone: Zone, isTerminal: boolean): Page {
  const machinesShown = isTerminal ? MACHINES_IN_TERMINAL : Infinity;
  return [
    ...openingBlocks(report),
    ...(report.previous.turns > 0 ? [splitTable(report), splitNote(report)] : []),
    ...savingsBlocks(report, isTerminal ? SAVINGS_IN_TERMINAL : Infinity),
    ...costBlocks(report, machinesShown),
    ...habitBlocks(report, zone, machinesShown),
    closingNote(report),
  ];
}
