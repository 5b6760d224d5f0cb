import { NOTHING_MATCHES } from '../../output/names.js';
import { lead, type Page, table, text } from '../../output/page.js';
import { count, percent, plural } from '../../output/words.js';
import { shortAndFull } from '../cost/folder-names.js';
import type { Dimension, EditsReport } from './data.js';
import { standOutIn } from './trend.js';

/** Their names can be long. */
const NAMED: Dimension[] = ['project', 'machine', 'model'];
const PERIOD_WORDS: Partial<Record<Dimension, { during: string; name: string }>> = {
  day: { during: 'on', name: '' },
  week: { during: 'in', name: 'the week of ' },
  month: { during: 'in', name: '' },
};

export function editsHeadline({ totals, by, rows }: EditsReport): string {
  if (totals.ratio === null) return 'No project file was edited, so there is no ratio.';
  const all = totals.bash_edits + totals.tool_edits;
  const overall = `${percent(totals.ratio)} of edits went through Bash (${count(totals.bash_edits)} of ${count(all)})`;
  const words = PERIOD_WORDS[by];
  const found = words && standOutIn(rows);
  if (!found) return `${overall}.`;
  const [share, others] = [percent(found.share), percent(found.shareOfOthers)];
  const [first, last] = [words.name + found.first, words.name + found.last];
  if (found.lastsToEnd)
    return `${overall}. The share ${found.share > found.shareOfOthers ? 'rose' : 'fell'} from ${others} to ${share} ${words.during} ${first}.`;
  const when = first === last ? `${words.during} ${first}` : `from ${first} to ${last}`;
  return `${overall}. The share was ${share} ${when}, and ${others} otherwise.`;
}

export function editsPage(report: EditsReport): Page {
  const { totals, by } = report;
  const rows = report.rows.filter((row) => by !== 'project' || row.ratio !== null);
  const nameOf = shortAndFull(rows.map((row) => row.group));
  const idle = report.rows.length - rows.length;
  const methods = Object.entries(totals.methods).map(([method, calls]) => `${method} ${count(calls)}`);
  const title = by === 'week' ? 'Week of' : by.charAt(0).toUpperCase() + by.slice(1);
  return [
    lead(editsHeadline(report)),
    report.rows.length === 0 && text(NOTHING_MATCHES),
    table(rows, [
      [title, NAMED.includes(by) ? 'text' : 'fixed', ({ group }) => (by === 'project' ? nameOf(group) : group)],
      ['Bash edits', 'count', (row) => row.bash_edits],
      ['Tool edits', 'count', (row) => row.tool_edits],
      ['By Bash', 'percent', (row) => row.ratio],
      ['', 'bar', (row) => row.ratio],
      ['Partial reads', 'count', (row) => row.partial_reads, 'optional'],
      ['Stdin open', 'percent', (row) => row.guard_off_share, 'optional'],
      ['File ops', 'count', (row) => row.file_ops, 'optional'],
      ['Tooling', 'count', (row) => row.tooling, 'optional'],
    ]),
    idle > 0 && text(`${plural(idle, 'project')} with no edit ${idle === 1 ? 'is' : 'are'} not shown.`),
    methods.length > 0 && text(`Bash edits by method: ${methods.join(', ')}.`),
    totals.guard_off_share !== null &&
      text(
        `Of ${plural(totals.bash_calls, 'Bash call')}, ${count(totals.partial_reads)} read part of a file and ` +
          `${percent(totals.guard_off_share)} left stdin open, which lets a command hang. Not counted as edits: ` +
          `${plural(totals.file_ops, 'call')} that moved, copied or deleted files (file ops), and ` +
          `${count(totals.tooling)} in which a formatter, git or a similar tool rewrote them (tooling).`,
      ),
  ];
}
