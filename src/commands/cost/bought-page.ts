import { Zone } from '../../model/time/zone.js';
import { type ColumnOf, heading, type Page, table, text } from '../../output/page.js';
import { count, plural, shortId, usd } from '../../output/words.js';
import type { Bought } from './bought.js';
import type { CostReport } from './data.js';
import { COST } from './period-columns.js';
import { columnName, periodTitle } from './period-names.js';

const FIGURES = [
  { title: 'Commits', key: 'commits', format: count },
  { title: 'Whole bill per commit', key: 'usd_per_commit', format: usd },
  { title: 'Pull requests', key: 'pull_requests', format: count },
  { title: 'Whole bill per pull request', key: 'usd_per_pull_request', format: usd },
  { title: 'Lines added', key: 'lines_added', format: count },
  { title: 'Lines removed', key: 'lines_removed', format: count },
] as const;

function pullRequestName({ repository, number, url }: Bought['dearest_pull_requests'][number]): string {
  return repository === null || number === null ? url : `${repository}#${number}`;
}

function notes({ totals, bought: { current } }: CostReport): string {
  const sentences = [
    "Only what Claude Code's sessions record is counted, so a commit made outside them is not.",
    current.uncounted_edits > 0 &&
      `The lines of ${plural(current.uncounted_edits, 'edit')} in ${periodTitle(totals)} are not known.`,
    current.commits > 0 && "A commit is charged for its session's turns since the commit before.",
    current.pull_requests > 0 &&
      "A pull request is charged for its session's turns since the one before, and a session's last for the rest too.",
  ];
  return sentences.filter(Boolean).join(' ');
}

export function boughtBlocks(report: CostReport): Page {
  const { current, previous } = report.bought;
  const figures = FIGURES.filter(({ key }) => current[key] || previous[key]);
  if (figures.length === 0) return [];
  const column = (which: 'totals' | 'previous', bought: Bought): ColumnOf<(typeof FIGURES)[number]> => [
    columnName(report, which),
    'number',
    ({ key, format }) => (bought[key] === null ? null : format(bought[key])),
  ];
  const zone = new Zone(report.timezone);
  const commits = current.dearest_commits;
  const command: ColumnOf<(typeof commits)[number]> = ['Command', 'line', (row) => row.git_command];
  return [
    heading('What it bought'),
    table(figures, [
      ['Made', 'fixed', (row) => row.title],
      ...(report.previous.turns > 0 ? [column('previous', previous)] : []),
      column('totals', current),
    ]),
    table(current.dearest_pull_requests, [
      ['Costliest pull requests', 'text', pullRequestName],
      ['Day', 'fixed', (row) => zone.day(row.ts)],
      ['Session', 'fixed', (row) => shortId(row.session_id), 'optional'],
      COST,
    ]),
    table(commits, [
      ['Costliest commits', 'fixed', (row) => zone.minute(row.ts)],
      ['Session', 'fixed', (row) => shortId(row.session_id)],
      ...(commits.some((row) => row.git_command) ? [command] : []),
      COST,
    ]),
    text(notes(report)),
  ];
}
