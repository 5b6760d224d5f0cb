import type { Zone } from '../../model/time/zone.js';
import { moreRows, NOTHING_MATCHES, projectColumn } from '../../output/names.js';
import { type Cell, lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId, usd } from '../../output/words.js';
import type { SessionsReport, SessionTotals } from './data.js';

export function costCell({ cost_usd, unpriced_turns }: SessionTotals): Cell {
  if (unpriced_turns === 0) return usd(cost_usd ?? 0);
  return cost_usd === null ? 'unpriced' : `over ${usd(cost_usd)}`;
}

export function sessionsPage({ rows, totals }: SessionsReport, zone: Zone): Page {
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
      ['Title', 'line', (row) => row.title],
      ['Bash edits', 'count', (row) => row.bash_edits, 'optional'],
      ['Prompts', 'count', (row) => row.prompts, 'optional'],
      ['Cost', 'usd', costCell, 'optional'],
      ['Bash-first', 'fixed', (row) => row.bash_first, 'optional'],
    ]),
    moreRows(rows.length, totals.sessions),
    text(`To see the timeline of one, run \`${paste`ccsleuth session ${shortId(newest.session_id)}`}\`.`),
  ];
}
