import { type Page, table, text } from '../../output/page.js';
import { abbreviate, shortId } from '../../output/words.js';
import { type Chargeback, isOfTime } from './chargeback.js';
import { type FolderNamer, pathsWithoutHomes, shortAndFull } from './folder-names.js';
import { limitBlocks } from './limits-page.js';
import { closingNote, LIMITS_IN_DETAIL, openingBlocks } from './page.js';
import { COST, costColumns } from './period-columns.js';
import { titleColumns } from './titles.js';

const NOTES: Partial<Record<Chargeback['by'], string>> = {
  tool: 'A tool is charged for the turns that called it. A turn with several calls is shared equally among them.',
  project: 'Each git worktree counts as a project here. `--by repository` adds up the worktrees of a repository.',
  entrypoint: "An entrypoint that starts with sdk is a program's: `claude -p`, or the Agent SDK.",
  window:
    'A window lasts five hours from the first turn after the last one ended. Only turns within the period are counted. ' +
    'Use on other devices can open a window earlier.',
};

const isOfFolders = (by: Chargeback['by']) => by === 'project' || by === 'repository';

/** What the table and the CSV need, which a team's review has too. */
type SharedBill = Pick<Chargeback, 'by' | 'rows'> & Parameters<typeof costColumns>[0];

export function chargebackTable(report: SharedBill, namer: FolderNamer): Page {
  const { by, rows } = report;
  const plainName = (group: string) => (by === 'session' ? { short: shortId(group), full: group } : group);
  const nameOf = isOfFolders(by) ? namer(rows.map((row) => row.group)) : plainName;
  const note = NOTES[by];
  const charged = rows.map((row) => ({ ...row, cost_usd: row.charge_usd }));
  return [
    table(charged, [
      [by.charAt(0).toUpperCase() + by.slice(1), by === 'session' ? 'fixed' : 'text', (row) => nameOf(row.group)],
      ...titleColumns(rows),
      ...(isOfTime(by) || by === 'session' ? [COST] : costColumns(report)),
      ['Share', 'percent', (row) => row.share],
      ['Tokens', 'number', (row) => abbreviate(row.tokens), 'optional'],
    ]),
    note !== undefined && text(note),
  ];
}

export function chargebackPage(report: Chargeback, namer: FolderNamer = shortAndFull): Page {
  return [
    ...openingBlocks(report),
    ...chargebackTable(report, namer),
    ...(report.by === 'window' ? limitBlocks(report, LIMITS_IN_DETAIL) : []),
    text(closingNote(report)),
  ];
}

const FIGURES = [
  'cost_usd',
  'charge_usd',
  'share',
  'input_usd',
  'output_usd',
  'cache_read_usd',
  'cache_write_usd',
  'turns',
  'unpriced_turns',
  'input_tokens',
  'output_tokens',
  'cache_read_tokens',
  'cache_write_tokens',
] as const;

/** Six places hold every price, and keep 0.1 + 0.2 from showing as 0.30000000000000004. */
const tidy = (value: number | null) => (value === null ? null : Number(value.toFixed(6)));

const hasTurns = (row: SharedBill['rows'][number]) => row.turns > 0;

/** Each row names its period, so that several files can be put end to end. No row is a total. */
export function chargebackCsv({ by, rows, totals: { from, to } }: SharedBill, isListed = hasTurns) {
  const paths = pathsWithoutHomes(isOfFolders(by) ? rows.map((row) => row.group) : []);
  return {
    names: ['group', ...FIGURES, 'from', 'to'],
    rows: rows.filter(isListed).map((row) => ({
      group: paths.get(row.group) ?? row.group,
      ...Object.fromEntries(FIGURES.map((name) => [name, tidy(row[name])])),
      from,
      to,
    })),
  };
}
