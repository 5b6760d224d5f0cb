import { NOTHING_MATCHES } from '../../output/names.js';
import { lead, type Page, table, text } from '../../output/page.js';
import { count, percent, plural } from '../../output/words.js';
import { shortAndFull } from '../cost/folder-names.js';
import type { Dimension, EditsReport } from './data.js';

/** A period with fewer is too thin to quote as the start or the end of a trend. */
const FEWEST_EDITS = 10;
/** Their names can be long. */
const NAMED: Dimension[] = ['project', 'machine', 'model'];
const PREPOSITIONS: Partial<Record<Dimension, string>> = { day: 'on', week: 'in the week of', month: 'in' };

export function editsHeadline({ totals, by, rows }: EditsReport): string {
  if (totals.ratio === null) return 'No project file was edited, so there is no ratio.';
  const all = totals.bash_edits + totals.tool_edits;
  const overall = `${percent(totals.ratio)} of edits went through Bash (${count(totals.bash_edits)} of ${count(all)})`;
  const rated = rows.filter((row) => row.bash_edits + row.tool_edits >= FEWEST_EDITS);
  const [first, last] = [rated[0], rated.at(-1)];
  if (!PREPOSITIONS[by] || !first || !last || first === last) return `${overall}.`;
  const at = (row: typeof first) => `${percent(row.ratio as number)} ${PREPOSITIONS[by]} ${row.group}`;
  return `${overall}: ${at(first)}, ${at(last)}.`;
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
