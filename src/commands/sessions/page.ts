import type { ArchivedSession } from '../../archive/lookup.js';
import type { Zone } from '../../model/time/zone.js';
import { moreRows, NOTHING_MATCHES, projectColumn, projectNames } from '../../output/names.js';
import { type Cell, lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId, someOf, usd } from '../../output/words.js';
import type { SessionsReport, SessionTotals } from './data.js';

export function costCell({ cost_usd, unpriced_turns }: SessionTotals): Cell {
  if (unpriced_turns === 0) return usd(cost_usd ?? 0);
  return cost_usd === null ? 'unpriced' : `over ${usd(cost_usd)}`;
}

/** `runs` are newest first. */
function foldedSentence(runs: ArchivedSession[], zone: Zone): string {
  const folders = [...new Set(runs.map((run) => run.repository))];
  const { session_id, ended_at } = runs[0] as ArchivedSession;
  return (
    `Not listed: ${plural(runs.length, 'automated run')} of one prompt, in ${someOf(folders.map(projectNames(folders)))}. ` +
    `The newest is ${shortId(session_id)}, at ${zone.minute(ended_at)}. --all lists them.`
  );
}

export function sessionsPage({ rows, totals, folded = [] }: SessionsReport, zone: Zone): Page {
  const [newest] = rows;
  if (!newest) return [lead('No session matches.'), text(NOTHING_MATCHES)];
  return [
    lead(
      `${plural(totals.sessions, 'session')} found; the Bash-first instruction was on in ${count(totals.bash_first)}.`,
    ),
    table(rows, [
      ['Session', 'fixed', (row) => shortId(row.session_id)],
      ['Last active', 'fixed', (row) => zone.minute(row.ended_at)],
      projectColumn(rows),
      ['Title', 'line', (row) => row.title, 'main'],
      ['Bash edits', 'count', (row) => row.bash_edits, 'optional'],
      ['Prompts', 'count', (row) => row.prompts, 'optional'],
      ['Cost', 'usd', costCell, 'optional'],
      ['Bash-first', 'fixed', (row) => row.bash_first, 'optional'],
    ]),
    folded.length > 0 && text(foldedSentence(folded, zone)),
    moreRows(rows.length, totals.sessions - folded.length),
    text(`To see what one did, run \`${paste`ccsleuth session ${shortId(newest.session_id)}`}\`.`),
  ];
}
